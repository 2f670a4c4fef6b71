// Translates Tiled's XML into its JSON format. Attributes stay text, which a LooseReader takes for numbers.
#include <pugixml.hpp>
#include <sstream>

#include "core/io/exchange/loose_reader.hpp"
#include "core/io/exchange/tiled/map.hpp"
#include "core/io/json.hpp"
#include "core/io/to_data.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t max_xml_nesting = max_nesting / 2;

class TmxTranslator {
public:
    explicit TmxTranslator(std::string_view text) : text_(text) {}

    std::uint32_t line_at(std::ptrdiff_t offset) {
        for (; counted_ < std::min(offset, std::ssize(text_)); ++counted_)
            line_ += text_[static_cast<std::size_t>(counted_)] == '\n' ? 1U : 0U;
        return line_;
    }

    bool too_deep() const { return too_deep_; }

    Data element(pugi::xml_node node, std::size_t depth) {
        stop_if_asked();
        const std::uint32_t line = line_at(node.offset_debug());
        const std::string_view tag = node.name();
        Data::Map map;
        // On these two, "type" is the class.
        if (tag != "object" && tag != "tile") put(map, "type", tag == "layer" ? "tilelayer" : tag);
        for (const pugi::xml_attribute attribute : node.attributes())
            put(map, attribute.name(), valid_utf8(attribute.value()));
        if (tag == "text") put(map, "text", valid_utf8(node.child_value()));
        if (tag == "chunk") put(map, "data", cells_text(node));
        std::map<std::string_view, Data::List> lists;
        too_deep_ = too_deep_ || depth > max_xml_nesting;
        for (auto child = node.begin(); child != node.end() && !too_deep_; ++child) {
            if (const std::string_view list = list_for(child->name(), tag); !list.empty()) {
                lists[list].push_back(element(*child, depth + 1));
            } else {
                add_child(map, *child, depth + 1);
            }
        }
        for (auto& [key, list] : lists) map.push_back({std::string(key), {std::move(list)}});
        return {std::move(map), line};
    }

private:
    // The JSON list that holds a child of this name, or nothing.
    static std::string_view list_for(std::string_view child, std::string_view parent) {
        if (parent == "template" || parent == "tile") return {};
        if (child == "objectgroup" || child == "group" || child == "layer" || child == "imagelayer")
            return "layers";
        if (child == "object") return "objects";
        if (child == "tileset") return "tilesets";
        return child == "tile" && parent == "tileset" ? "tiles" : "";
    }

    void add_child(Data::Map& map, pugi::xml_node child, std::size_t depth) {
        const std::string name = child.name();
        if (name == "properties") {
            Data::List properties;
            for (const pugi::xml_node property : child.children("property"))
                properties.push_back(typed_value(property, depth));
            map.push_back({name, {std::move(properties)}});
        } else if (name == "polygon" || name == "polyline") {
            map.push_back({name, {points_of(child.attribute("points").value())}});
        } else if (name == "point" || name == "ellipse" || name == "capsule") {
            put(map, name, true);
        } else if (name == "image") {
            put(map, name, valid_utf8(child.attribute("source").value()));
            if (const pugi::xml_attribute key = child.attribute("trans"))
                put(map, "transparentcolor", valid_utf8(key.value()));
            for (const std::string side : {"width", "height"}) {
                if (const pugi::xml_attribute size = child.attribute(side.c_str()))
                    put(map, name + side, valid_utf8(size.value()));
            }
        } else if (name == "data") {
            add_cells(map, child, depth);
        } else if (name == "text" || name == "tileoffset" || name == "objectgroup" || name == "object" ||
                   name == "tileset") {
            map.push_back({name, element(child, depth)});
        }
    }

    void add_cells(Data::Map& layer, pugi::xml_node data, std::size_t depth) {
        for (const pugi::xml_attribute attribute : data.attributes())
            put(layer, attribute.name(), valid_utf8(attribute.value()));
        Data::List chunks;
        for (const pugi::xml_node chunk : data.children("chunk")) chunks.push_back(element(chunk, depth));
        if (chunks.empty()) {
            put(layer, "data", cells_text(data));
        } else {
            layer.push_back({"chunks", {std::move(chunks)}});
        }
    }

    // The oldest encoding, one element a tile, becomes CSV.
    static std::string cells_text(pugi::xml_node node) {
        if (!node.child("tile")) return node.child_value();
        std::string csv;
        for (const pugi::xml_node tile : node.children("tile"))
            csv.append(tile.attribute("gid").as_string("0")).push_back(',');
        return csv;
    }

    // A property, or an item of a list.
    Data typed_value(pugi::xml_node node, std::size_t depth) {
        Data::Map map;
        put(map, "name", valid_utf8(node.attribute("name").value()));
        put(map, "type", valid_utf8(node.attribute("type").value()));
        map.push_back({"value", value_of(node, depth)});
        return {std::move(map)};
    }

    Data value_of(pugi::xml_node node, std::size_t depth) {
        too_deep_ = too_deep_ || depth > max_xml_nesting;
        if (too_deep_) return {};
        const std::string_view type = node.attribute("type").value();
        if (type == "list") {
            Data::List items;
            for (const pugi::xml_node item : node.children("item"))
                items.push_back(typed_value(item, depth + 1));
            return {std::move(items)};
        }
        if (type == "class" || !node.child("properties").empty()) {
            std::map<std::string, Data> by_name;
            for (const pugi::xml_node member : node.child("properties").children("property"))
                by_name[valid_utf8(member.attribute("name").value())] = value_of(member, depth + 1);
            Data::Map members;
            for (auto& [name, value] : by_name) members.push_back({name, std::move(value)});
            return {std::move(members)};
        }
        // Text of several lines stands inside the element.
        Data text{valid_utf8(node.attribute("value").as_string(node.child_value()))};
        if (type == "bool") return respelled(text, bool{});
        if (type == "int" || type == "float" || type == "object") return respelled(text, double{});
        return text;
    }

    static Data::List points_of(const std::string& text) {
        Data::List points;
        std::istringstream pairs(valid_utf8(text));
        for (std::string pair; pairs >> pair;) {
            stop_if_asked();
            const std::size_t comma = pair.find(',');
            const std::string y = comma != std::string::npos ? pair.substr(comma + 1) : "";
            points.push_back({Data::Map{{"x", {pair.substr(0, comma)}}, {"y", {y}}}});
        }
        return points;
    }

    std::string_view text_;
    std::ptrdiff_t counted_ = 0;
    std::uint32_t line_ = 1;
    bool too_deep_ = false;
};

tl::expected<Data, FileError> parse_tmx(const std::string& bytes) {
    pugi::xml_document document;
    TmxTranslator translator(bytes);
    const pugi::xml_parse_result parsed =
        document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (!parsed)
        return tl::make_unexpected(FileError{"not valid XML: " + lower_case(parsed.description()),
                                             translator.line_at(parsed.offset)});
    Data root = translator.element(document.document_element(), 0);
    if (translator.too_deep())
        return tl::make_unexpected(
            FileError{"nested deeper than the limit of " + std::to_string(max_xml_nesting)});
    return root;
}

}  // namespace

tl::expected<Data, FileError> parse_xml_or_json(std::string bytes) {
    // Past any byte order mark, and the zeros of UTF-16.
    const std::size_t first = bytes.find_first_of("<{[/");
    if (first != std::string::npos && bytes[first] == '<') return parse_tmx(bytes);
    return parse_json(std::move(bytes)).map([](ParsedJson&& json) { return std::move(json.root); });
}

}  // namespace moonbeam
