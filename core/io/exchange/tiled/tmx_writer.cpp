#include <fmt/core.h>

#include <pugixml.hpp>

#include "core/io/exchange/formats.hpp"
#include "core/io/json.hpp"
#include "core/io/to_data.hpp"
#include "core/system/supervision.hpp"

// TMX is Tiled's JSON format in another spelling, so this only translates.
namespace moonbeam {
namespace {

// By XML 1.0's production "Char". Not even a character reference may stand for the others.
bool is_xml_character(char32_t character) {
    if (character < U' ') return character == U'\t' || character == U'\n' || character == U'\r';
    return character != 0xFFFE && character != 0xFFFF;
}

// Whether every text that belongs to a map, a layer or an object itself can be written as it is.
bool fits_xml(const Data& data) {
    if (const auto* text = data.as<std::string>()) {
        for (std::string_view rest = *text; !rest.empty();) {
            if (!is_xml_character(take_character(rest).value_or(0))) return false;
        }
    }
    if (const auto* list = data.as<Data::List>()) return std::ranges::all_of(*list, fits_xml);
    const auto* map = data.as<Data::Map>();
    return map == nullptr || std::ranges::all_of(*map, [](const DataEntry& entry) {
               return entry.key == "layers" || fits_xml(entry.data);
           });
}

// As it would stand between the quotes of a JSON string.
std::string backslashed(std::string_view text) {
    constexpr char32_t replacement = 0xFFFD;
    std::string escaped;
    while (!text.empty()) {
        const char32_t character = take_character(text).value_or(replacement);
        if (character < U' ' || !is_xml_character(character)) {
            escaped += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
            continue;
        }
        if (character == U'"' || character == U'\\') escaped += '\\';
        append_character(escaped, character);
    }
    return escaped;
}

void escape_attributes(Data::Map& element) {
    for (DataEntry& entry : element) {
        if (auto* text = std::get_if<std::string>(&entry.data.value)) *text = backslashed(*text);
    }
}

void escape_if_needed(Data& owner, bool is_layer) {
    if (fits_xml(owner)) return;
    auto& entries = std::get<Data::Map>(owner.value);
    // A layer's name is printable, so it stays as it is.
    if (!is_layer) escape_attributes(entries);
    auto& properties =
        std::get<Data::List>(std::ranges::find(entries, "properties", &DataEntry::key)->data.value);
    for (Data& property : properties) escape_attributes(std::get<Data::Map>(property.value));
    properties.push_back({Data::Map{
        {"name", to_data(escaped_property)}, {"type", to_data("bool")}, {"value", to_data(true)}}});
}

std::string attribute_text(const Data& value, std::string_view tag) {
    if (const auto* text = value.as<std::string>()) return *text;
    if (const auto* flag = value.as<bool>(); flag != nullptr && tag != "property") return *flag ? "1" : "0";
    return json_text(value);
}

std::string points_attribute(const Data::List& points) {
    std::string text;
    for (const Data& point : points) {
        const Data::Map& pair = *point.as<Data::Map>();
        text += (text.empty() ? "" : " ") + json_text(pair.front().data) + "," + json_text(pair.back().data);
    }
    return text;
}

void write_element(pugi::xml_node element, Data& data) {
    stop_if_asked();
    const std::string_view tag = element.name();
    if (tag != "property") escape_if_needed(data, tag == "objectgroup");
    for (auto& [key, value] : std::get<Data::Map>(data.value)) {
        auto* list = std::get_if<Data::List>(&value.value);
        if (key == "point" || key == "ellipse") {
            element.append_child(key.c_str());
        } else if (list == nullptr) {
            if (key != "type" || tag == "object" || tag == "property")
                element.append_attribute(key.c_str()) = attribute_text(value, tag).c_str();
        } else if (key == "polygon" || key == "polyline") {
            element.append_child(key.c_str()).append_attribute("points") = points_attribute(*list).c_str();
        } else if (key == "properties" && !list->empty()) {
            pugi::xml_node properties = element.prepend_child("properties");
            for (Data& item : *list) write_element(properties.append_child("property"), item);
        } else if (key == "layers") {
            for (Data& item : *list) write_element(element.append_child("objectgroup"), item);
        }
    }
}

class TextCollector : public pugi::xml_writer {
public:
    void write(const void* bytes, std::size_t count) override {
        stop_if_asked();
        text_.append(static_cast<const char*>(bytes), count);
    }
    std::string take() { return std::move(text_); }

private:
    std::string text_;
};

}  // namespace

std::string tmx_text(const Level& level) {
    pugi::xml_document document;
    Data map{tiled_map_of(level)};
    write_element(document.append_child("map"), map);
    pugi::xml_node layer = document.child("map").child("objectgroup");
    for (const std::vector<TiledItem>& members : tiled_layers_of(level)) {
        for (const TiledItem& item : members) {
            Data object = tiled_object_of(level, item);
            write_element(layer.append_child("object"), object);
        }
        layer = layer.next_sibling("objectgroup");
    }
    TextCollector collector;
    document.save(collector, " ");
    return collector.take();
}

}  // namespace moonbeam
