#include <fmt/core.h>

#include <pugixml.hpp>

#include "core/io/document_file.hpp"
#include "core/io/exchange/tiled/map.hpp"
#include "core/io/exchange/tiled/object.hpp"
#include "core/io/json.hpp"
#include "core/io/object_list_file.hpp"
#include "core/io/to_data.hpp"
#include "core/level/layers.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr std::array<std::string_view, 9> geometry_keys{"position", "angle",  "length", "size", "radius",
                                                        "arc",      "points", "closed", "holes"};

/// An object of a level, or one of its holes, which in Tiled is a polygon of its own.
struct TiledItem {
    std::size_t object = 0;
    std::size_t ring = 0;    ///< 1 for its first hole.
    std::size_t number = 0;  ///< What Tiled calls its id.
};

bool is_scalar(const Data& data) {
    return !data.is_null() && data.as<Data::List>() == nullptr && data.as<Data::Map>() == nullptr;
}

Data typed_property(std::string_view name, std::string_view type, const Data& value) {
    return json_object({{"name", name}, {"type", type}, {"value", value}});
}

// Tiled has no lists, so those go in as JSON text.
void add_property(Data::List& properties, std::string_view name, const Data& value) {
    const char* type = "string";
    if (name == "picture" || name == "lit_picture" || name == "backdrop") type = "file";
    if (value.as<Data::Number>() != nullptr) type = "float";
    if (value.as<bool>() != nullptr) type = "bool";
    properties.push_back(typed_property(name, type, is_scalar(value) ? value : to_data(json_text(value))));
}

// Plainly where that can be told apart on the way back.
void add_free_properties(Data::List& properties, const Data& free, const Kind* kind) {
    const auto* map = free.as<Data::Map>();
    const bool plain =
        map != nullptr && !map->empty() && std::ranges::all_of(*map, [&](const DataEntry& entry) {
            return is_scalar(entry.data) && !entry.key.empty() && !is_own_property(entry.key, kind);
        });
    if (!plain) return add_property(properties, "properties", to_data(json_text(free)));
    for (const DataEntry& entry : *map) add_property(properties, entry.key, entry.data);
}

Data::List properties_from(const Data::Map& entries, const Data::Map& unknown, const Kind* kind) {
    Data::List properties;
    Data::Map exact;
    for (const auto& [key, value] : entries) {
        const auto* record = value.as<Data::Map>();
        if (find_entry(unknown, key) != nullptr) continue;
        if (key == "properties") {
            add_free_properties(properties, value, kind);
        } else if (std::ranges::count(geometry_keys, key) > 0) {
            exact.push_back({key, value});
        } else if (record != nullptr) {
            for (const DataEntry& field : *record)
                add_property(properties, key + "." + field.key, field.data);
        } else if (is_own_property(key, kind)) {
            add_property(properties, key, value);
        }
    }
    if (!exact.empty()) add_property(properties, exact_property, {std::move(exact)});
    if (!unknown.empty()) add_property(properties, unknown_property, {unknown});
    return properties;
}

Data tiled_object(const Object& object, std::string_view class_name, std::size_t number,
                  const Data::List& properties) {
    using enum TiledShape::Form;
    const TiledShape shape = tiled_shape_of(object);
    Data::Map map;
    put(map, "id", number);
    put(map, "name", object.id);
    put(map, "type", class_name);
    put(map, "x", shape.origin.x);
    put(map, "y", shape.origin.y);
    put(map, "width", shape.size.x);
    put(map, "height", shape.size.y);
    put(map, "rotation", shape.rotation);
    put(map, "visible", !object.hidden);
    if (shape.form == point || shape.form == ellipse)
        put(map, shape.form == point ? "point" : "ellipse", true);
    Data::List points;
    for (const Vec2 corner : shape.points) {
        stop_if_asked();
        points.push_back({Data::Map{{"x", to_data(corner.x)}, {"y", to_data(corner.y)}}});
    }
    if (!points.empty()) map.push_back({shape.form == polygon ? "polygon" : "polyline", {std::move(points)}});
    put(map, "properties", properties);
    return {std::move(map)};
}

// Its other overrides show in the parts themselves.
Data copy_data(const Copy& copy) {
    Data::Map map = copy_entries(copy);
    if (!copy.unknown_overrides.empty()) map.push_back({"overrides", {copy.unknown_overrides}});
    put_unknown_keys(map, copy.unknown_keys);
    return {std::move(map)};
}

Data::List properties_of_object(const Object& object) {
    Data::List properties =
        properties_from(*object_data(object).as<Data::Map>(), object.unknown_keys, &object.kind);
    if (object.copy) add_property(properties, copy_property, copy_data(*object.copy));
    return properties;
}

// Those of an open path have no effect, so they stay in its properties.
std::size_t holes_shown_in_tiled(const Object& object) {
    const auto* path = std::get_if<PathShape>(&object.shape);
    return path != nullptr && path->closed ? path->holes.size() : 0;
}

// It has its owner's origin, so that its points stay as they are when the two are moved together.
Data tiled_hole(const Object& owner, const TiledItem& item) {
    Object hole{{},
                Wall{},
                PathShape{std::get<PathShape>(owner.shape).holes[item.ring - 1], true},
                owner.position,
                owner.angle};
    hole.hidden = owner.hidden;
    Data::List properties = properties_of_object(hole);
    properties.push_back(typed_property(hole_property, "object", to_data(item.object + 1)));
    return tiled_object(hole, "hole", item.number, properties);
}

Data tiled_layer(const Layer& layer, std::size_t number) {
    Data::Map map;
    put(map, "id", number);
    put(map, "name", layer.name.empty() ? "objects" : printable(layer.name));
    put(map, "type", "objectgroup");
    put(map, "draworder", "index");
    put(map, "x", 0);
    put(map, "y", 0);
    put(map, "opacity", layer.opacity);
    put(map, "visible", !layer.hidden);
    if (layer.locked) put(map, "locked", true);
    if (!layer.unknown_keys.empty()) put(map, "properties", properties_from({}, layer.unknown_keys, nullptr));
    put(map, "objects", Data::List{});
    return {std::move(map)};
}

Data tiled_object_of(const Level& level, const TiledItem& item) {
    if (item.ring > 0) return tiled_hole(level.objects[item.object], item);
    Object object = level.objects[item.object];
    if (holes_shown_in_tiled(object) > 0) std::get<PathShape>(object.shape).holes.clear();
    return tiled_object(object, name_of(object.kind), item.number, properties_of_object(object));
}

// The items of each of the map's layers.
std::vector<std::vector<TiledItem>> tiled_layers_of(const Level& level) {
    const Layers layers(level);
    std::vector<std::vector<TiledItem>> members(layers.all().size());
    std::size_t last_number = level.objects.size();
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        std::vector<TiledItem>& layer = members[layers.rank_of(level.objects[i].layer)];
        layer.push_back({i, 0, i + 1});
        for (std::size_t ring = 1; ring <= holes_shown_in_tiled(level.objects[i]); ++ring)
            layer.push_back({i, ring, ++last_number});
    }
    return members;
}

// Its layers have empty lists of objects. The writers make those one at a time.
Data::Map tiled_map_of(const Level& level) {
    Level header = level;
    header.objects = {};
    const Data::Map entries = level_entries(header);
    const Layers layers(level);
    Data::List tiled_layers;
    for (const Layer& layer : layers.all())
        tiled_layers.push_back(tiled_layer(layer, tiled_layers.size() + 1));
    Data::List properties = properties_from(entries, level.unknown_keys, nullptr);
    if (layers.all() != std::vector<Layer>(1))
        add_property(properties, base_layer_property, to_data(layers.rank_of({}) + 1));

    std::size_t items = level.objects.size();
    for (const Object& object : level.objects) items += holes_shown_in_tiled(object);

    Data::Map map;
    put(map, "type", "map");
    put(map, "version", "1.8");
    put(map, "orientation", "orthogonal");
    put(map, "renderorder", "right-down");
    put(map, "infinite", false);
    put(map, "width", std::ceil(level.size.x / tiled_tile));
    put(map, "height", std::ceil(level.size.y / tiled_tile));
    put(map, "tilewidth", tiled_tile);
    put(map, "tileheight", tiled_tile);
    put(map, "nextlayerid", tiled_layers.size() + 1);
    put(map, "nextobjectid", items + 1);
    put(map, "properties", properties);
    put(map, "tilesets", Data::List{});
    put(map, "layers", tiled_layers);
    return map;
}

// TMX is Tiled's JSON format in another spelling, so this only translates.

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
    std::string escaped;
    while (!text.empty()) {
        const char32_t character = take_character(text).value_or(replacement_character);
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
    properties.push_back(typed_property(escaped_property, "bool", to_data(true)));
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

std::string tmj_text(const Level& level) {
    Data::Map map = tiled_map_of(level);
    auto& layers = std::get<Data::List>(std::ranges::find(map, "layers", &DataEntry::key)->data.value);
    const std::vector<std::vector<TiledItem>> members = tiled_layers_of(level);
    // Only one list can be written without being held, so that is the longest.
    const auto& longest = *std::ranges::max_element(members, {}, &std::vector<TiledItem>::size);
    StreamedList streamed{.size = longest.size(),
                          .element = [&](std::size_t i) { return tiled_object_of(level, longest[i]); }};
    for (std::size_t rank = 0; rank < layers.size(); ++rank) {
        Data& objects =
            std::ranges::find(std::get<Data::Map>(layers[rank].value), "objects", &DataEntry::key)->data;
        if (&members[rank] == &longest) {
            streamed.nested_place = &objects;
            continue;
        }
        for (const TiledItem& item : members[rank])
            std::get<Data::List>(objects.value).push_back(tiled_object_of(level, item));
    }
    return json_page(map, {"layers", "properties"}, streamed);
}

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
