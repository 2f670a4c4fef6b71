#include "core/io/document_file.hpp"
#include "core/io/exchange/formats.hpp"
#include "core/io/exchange/tiled/tiled_shape.hpp"
#include "core/io/json.hpp"
#include "core/io/object_list_file.hpp"
#include "core/io/to_data.hpp"
#include "core/level/layers.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr std::array<std::string_view, 9> geometry_keys{"position", "angle",  "length", "size", "radius",
                                                        "arc",      "points", "closed", "holes"};

bool is_scalar(const Data& data) {
    return !data.is_null() && data.as<Data::List>() == nullptr && data.as<Data::Map>() == nullptr;
}

// Tiled has no lists, so those go in as JSON text.
void add_property(Data::List& properties, std::string_view name, const Data& value) {
    const char* type = "string";
    if (name == "picture" || name == "lit_picture" || name == "backdrop") type = "file";
    if (value.as<Data::Number>() != nullptr) type = "float";
    if (value.as<bool>() != nullptr) type = "bool";
    properties.push_back({Data::Map{{"name", to_data(name)},
                                    {"type", to_data(type)},
                                    {"value", is_scalar(value) ? value : to_data(json_text(value))}}});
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
    properties.push_back({Data::Map{
        {"name", to_data(hole_property)}, {"type", to_data("object")}, {"value", to_data(item.object + 1)}}});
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

}  // namespace

bool is_own_property(std::string_view name, const Kind* kind) {
    const auto is_among = [name](const auto& fields) {
        return std::apply([&](const auto&... each) { return ((each.key == name) || ...); }, fields);
    };
    if (name == "properties" || name.starts_with("moonbeam.")) return true;
    if (kind == nullptr)
        return name == "id" || name == "name" || name == "gravity" || name == "solution" ||
               name == "prefabs" || name == "theme" || name.starts_with("theme.") ||
               is_among(LevelHeader::plain_fields());
    return name == "locked" || name.starts_with("player.") || name.starts_with("motion.") ||
           (name != "layer" && is_among(Object::later_fields())) || is_among(Look::fields()) ||
           std::visit([&](const auto& each) { return is_among(each.fields()); }, *kind);
}

Data tiled_object_of(const Level& level, const TiledItem& item) {
    if (item.ring > 0) return tiled_hole(level.objects[item.object], item);
    Object object = level.objects[item.object];
    if (holes_shown_in_tiled(object) > 0) std::get<PathShape>(object.shape).holes.clear();
    return tiled_object(object, name_of(object.kind), item.number, properties_of_object(object));
}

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

}  // namespace moonbeam
