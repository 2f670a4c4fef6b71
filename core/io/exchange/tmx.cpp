#include <pugixml.hpp>

#include <sstream>

#include "core/io/exchange/exchange.hpp"
#include "core/io/exchange/formats.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {

// TMX is Tiled's JSON format in another spelling, so this only translates between the two.

namespace {

std::string plain_text(const Data& data) {
    return data.as<std::string>() != nullptr ? *data.as<std::string>() : json_text(data);
}

void write_element(pugi::xml_node element, const Data::Map& map) {
    const std::string_view tag = element.name();
    for (const auto& [key, value] : map) {
        const auto* list = value.as<Data::List>();
        if (key == "point" || key == "ellipse") {
            element.append_child(key.c_str());
        } else if (list == nullptr) {
            if (key != "type" || tag == "object" || tag == "property")
                element.append_attribute(key.c_str()) = (value.as<bool>() != nullptr && tag != "property"
                                                             ? std::string(*value.as<bool>() ? "1" : "0")
                                                             : plain_text(value))
                                                            .c_str();
        } else if (key == "polygon" || key == "polyline") {
            std::string points;
            for (const Data& point : *list)
                points += (points.empty() ? "" : " ") + json_text(point.as<Data::Map>()->front().data) + "," +
                          json_text(point.as<Data::Map>()->back().data);
            element.append_child(key.c_str()).append_attribute("points") = points.c_str();
        } else if (!list->empty()) {
            pugi::xml_node parent = key == "properties" ? element.prepend_child("properties") : element;
            for (const Data& item : *list)
                write_element(parent.append_child(key == "properties" ? "property"
                                                  : key == "layers"   ? "objectgroup"
                                                                      : "object"),
                              *item.as<Data::Map>());
        }
    }
}

class TmxTranslator {
public:
    explicit TmxTranslator(std::string_view text) : text_(text) {}

    std::uint32_t line_at(std::ptrdiff_t offset) {
        for (; counted_ < std::min(offset, std::ssize(text_)); ++counted_)
            line_ += text_[static_cast<std::size_t>(counted_)] == '\n' ? 1U : 0U;
        return line_;
    }

    Data element(pugi::xml_node node, std::size_t depth) {
        const std::uint32_t line = line_at(node.offset_debug());
        const std::string_view tag = node.name();
        Data::Map map;
        Data::List layers;
        Data::List objects;
        if (tag != "object" && tag != "property") put(map, "type", tag);
        for (const pugi::xml_attribute attribute : node.attributes())
            map.push_back({attribute.name(), value_of(tag, attribute, node, line)});
        if (tag == "text" || (tag == "property" && !node.attribute("value")))
            map.push_back({tag == "text" ? "text" : "value", {valid_utf8(node.child_value()), line}});
        too_deep = too_deep || depth > max_nesting / 2;
        for (auto child = node.begin(); child != node.end() && !too_deep; ++child) {
            const std::string name = child->name();
            if (name == "properties") {
                Data::List properties;
                for (const pugi::xml_node property : child->children("property"))
                    properties.push_back(element(property, depth + 1));
                // A property of a custom class has its members as properties of its own.
                tag == "property" ? void(map.insert(map.begin(), {"value", members_of(properties)}))
                                  : put(map, name, properties);
            } else if (name == "object") {
                objects.push_back(element(*child, depth + 1));
            } else if (name == "objectgroup" || name == "group" || name == "layer" || name == "imagelayer") {
                layers.push_back(element(*child, depth + 1));
            } else if (name == "polygon" || name == "polyline") {
                put(map, name, points_of(child->attribute("points").value(), line));
            } else if (name == "text") {
                map.push_back({name, element(*child, depth + 1)});
            } else if (name == "point" || name == "ellipse" || name == "capsule") {
                put(map, name, true);
            }
        }
        map.push_back({"layers", {std::move(layers)}});
        map.push_back({"objects", {std::move(objects)}});
        return {std::move(map), line};
    }

    bool too_deep = false;

private:
    static Data number_or_text(std::string_view text, std::uint32_t line) {
        const std::optional<double> number = parse_number(text);
        return {number ? to_data(*number).value : Data{valid_utf8(text)}.value, line};
    }

    static Data value_of(std::string_view tag, pugi::xml_attribute attribute, pugi::xml_node node,
                         std::uint32_t line) {
        const std::string_view name = attribute.name();
        const std::string_view type = tag == "property" ? node.attribute("type").value() : "";
        if (name == "visible" || name == "infinite" || (name == "value" && type == "bool"))
            return {attribute.as_bool(), line};
        const bool is_text = name == "value" ? type != "int" && type != "float" && type != "object"
                                             : name == "name" || name == "type" || name == "class";
        return is_text ? Data{valid_utf8(attribute.value()), line} : number_or_text(attribute.value(), line);
    }

    static Data members_of(const Data::List& properties) {
        Data::Map members;
        for (const Data& property : properties) {
            const Data* name = find_entry(*property.as<Data::Map>(), "name");
            const Data* value = find_entry(*property.as<Data::Map>(), "value");
            if (name != nullptr && value != nullptr) members.push_back({plain_text(*name), *value});
        }
        return {std::move(members)};
    }

    static Data::List points_of(const std::string& text, std::uint32_t line) {
        Data::List points;
        std::istringstream pairs(text);
        for (std::string pair; pairs >> pair;) {
            const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
            points.push_back({Data::Map{{"x", number_or_text(pair.substr(0, comma), line)},
                                        {"y", number_or_text(pair.substr(comma + 1), line)}},
                              line});
        }
        return points;
    }

    std::string_view text_;
    std::ptrdiff_t counted_ = 0;
    std::uint32_t line_ = 1;
};

}  // namespace

std::string tmx_text(const Level& level) {
    pugi::xml_document document;
    write_element(document.append_child("map"), tiled_map_of(level));
    std::ostringstream text;
    document.save(text, " ");
    return text.str();
}

tl::expected<Data, FileError> parse_tmx(const std::string& bytes) {
    const auto refuse = [](std::string cause, std::uint32_t line = 0) {
        return tl::make_unexpected(FileError{std::move(cause), line});
    };
    pugi::xml_document document;
    TmxTranslator translator(bytes);
    const pugi::xml_parse_result parsed =
        document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (!parsed)
        return refuse("not valid XML: " + lower_case(parsed.description()),
                      translator.line_at(parsed.offset));
    if (!document.child("map")) return refuse("this is not a Tiled map: it has no <map>");
    Data root = translator.element(document.child("map"), 0);
    if (translator.too_deep)
        return refuse("nested deeper than the limit of " + std::to_string(max_nesting / 2));
    return root;
}

}  // namespace moonbeam
