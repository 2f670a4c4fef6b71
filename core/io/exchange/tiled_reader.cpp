#include <fmt/core.h>

#include <map>

#include "core/geometry/angle.hpp"
#include "core/io/exchange/formats.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

using Form = TiledShape::Form;

// "Mirror", "mirror" and a layer's "mirrors" all name the same.
const Kind* kind_named(std::string_view name) {
    static const auto kinds = each_alternative(Kind{});
    const std::string lower = lower_case(name);
    const auto* const found = std::ranges::find_if(kinds, [&](const Kind& kind) {
        const std::string own(name_of(kind));
        return lower == own || lower == own + "s" || lower == own + "es";
    });
    return found != kinds.end() ? found : nullptr;
}

std::string class_of(MapReader& reader, bool is_object) {
    std::string name;
    if (is_object) reader.read("type", name);
    if (name.empty()) reader.read("class", name);
    return name;
}

void set_entry(Data::Map& map, const std::string& key, Data value) {
    std::erase_if(map, [&](const DataEntry& entry) { return entry.key == key; });
    map.push_back({key, std::move(value)});
}

class TiledReader {
public:
    explicit TiledReader(Findings& findings) : findings_(findings) {}

    Level read(const Data& root) {
        MapReader map(root, "a map", findings_);
        std::string orientation = "orthogonal";
        bool infinite = false;
        Vec2 tiles;
        Vec2 tile;
        map.read("orientation", orientation);
        map.read("infinite", infinite);
        if (orientation != "orthogonal") map.fail("orientation", "only an orthogonal map can be imported");
        for (const auto& [key, value] : {std::pair{"width", &tiles.x},
                                         {"height", &tiles.y},
                                         {"tilewidth", &tile.x},
                                         {"tileheight", &tile.y}}) {
            map.require(key);
            map.read(key, *value, {1, max_coordinate});
        }
        if (infinite) note(root, "the map is infinite; the level has the map's stated size");
        Properties own = read_properties(map, nullptr);
        Vec2 size{tiles.x * tile.x, tiles.y * tile.y};
        Vec2 exact = size;
        MapReader(own.exact, exact_property, findings_).read("size", exact);
        if (Vec2{std::ceil(exact.x / tiled_tile), std::ceil(exact.y / tiled_tile)} * tiled_tile == size)
            size = exact;
        read_layers(map, {});
        for (DataEntry& entry : format_entries(FileKind::level))
            set_entry(own.entries, entry.key, std::move(entry.data));
        set_entry(own.entries, "size", to_data(size));
        set_entry(own.entries, "objects", {Data::List{}});
        Level level = read_level({std::move(own.entries), root.line}, findings_);
        name_objects(level);
        return level;
    }

private:
    struct Inherited {
        Vec2 offset;
        bool hidden = false;
        const Kind* kind = nullptr;
    };
    struct Properties {
        Data::Map entries;
        Data exact{Data::Map{}};
    };

    void note(const Data& where, std::string cause, std::string object = {}) {
        findings_.warnings.push_back({std::move(cause), where.line, std::move(object)});
    }

    Data json_in(const Data& value, const std::string& name) {
        const auto* text = value.as<std::string>();
        const auto parsed = text != nullptr ? parse_json(*text) : ParsedJson{value};
        if (!parsed && !findings_.error)
            findings_.error = {
                fmt::format("the property \"{}\" needs JSON: {}", shortened(name, 40), parsed.error().cause),
                value.line};
        return {parsed ? parsed->root.value : Data{}.value, value.line};
    }

    Properties read_properties(MapReader& owner, const Kind* kind) {
        constexpr std::size_t most_properties = 1000;
        Properties found;
        std::map<std::string, Data::Map> records;
        Data free;
        const Data::List& list = owner.take_list("properties");
        if (list.size() > most_properties)
            owner.fail("properties", fmt::format("more than the limit of {} properties", most_properties));
        for (auto data = list.begin(); data != list.end() && !findings_.error; ++data) {
            MapReader property(*data, "a property", findings_);
            std::string name;
            property.read("name", name);
            const Data* value = property.require("value");
            if (value == nullptr) break;
            const bool is_list = value->as<std::string>() != nullptr &&
                                 value->as<std::string>()->starts_with('[') && name != "text" &&
                                 name != "channel" && name != "name" && name != "id";
            const std::size_t dot = name.find('.');
            if (!is_own_property(name, kind)) {
                set_entry(records["properties"], name, *value);
            } else if (name == exact_property) {
                found.exact = json_in(*value, name);
            } else if (name == "properties") {
                free = json_in(*value, name);
            } else if (name == unknown_property) {
                for (DataEntry& entry : entries_of(json_in(*value, name)))
                    set_entry(found.entries, entry.key, std::move(entry.data));
            } else if (dot != std::string::npos) {
                set_entry(records[name.substr(0, dot)], name.substr(dot + 1),
                          is_list ? json_in(*value, name) : *value);
            } else {
                set_entry(found.entries, name, is_list ? json_in(*value, name) : *value);
            }
        }
        if (!free.is_null() && records.contains("properties")) {
            set_entry(records["properties"], "properties", free);
        } else if (!free.is_null()) {
            set_entry(found.entries, "properties", free);
        }
        for (auto& [key, record] : records) set_entry(found.entries, key, {std::move(record)});
        return found;
    }

    static Data::Map entries_of(const Data& data) {
        return data.as<Data::Map>() != nullptr ? *data.as<Data::Map>() : Data::Map{};
    }

    void read_layers(MapReader& parent, const Inherited& above) {
        for (const Data& data : parent.take_list("layers")) {
            MapReader layer(data, "a layer", findings_);
            std::string type;
            std::string name;
            bool visible = true;
            Vec2 offset;
            layer.read("type", type);
            layer.read("name", name);
            layer.read("visible", visible);
            layer.read("offsetx", offset.x);
            layer.read("offsety", offset.y);
            Inherited here{above.offset + offset, above.hidden || !visible, above.kind};
            for (const std::string& hint : {name, class_of(layer, false)})
                here.kind = kind_named(hint) != nullptr ? kind_named(hint) : here.kind;
            if (type != "group" && type != "objectgroup") {
                note(data,
                     fmt::format("skipped the {} \"{}\"", type == "imagelayer" ? "image layer" : "tile layer",
                                 shortened(name, 40)));
                continue;
            }
            if (!layer.take_list("properties").empty())
                note(data, fmt::format("skipped the properties of the layer \"{}\"", shortened(name, 40)));
            read_layers(layer, here);
            for (const Data& object : layer.take_list("objects")) {
                if (!findings_.error) read_tiled_object(object, here);
            }
        }
    }

    TiledShape read_geometry(MapReader& reader) {
        TiledShape shape{Form::rectangle};
        bool point = false;
        bool ellipse = false;
        reader.read("x", shape.origin.x);
        reader.read("y", shape.origin.y);
        reader.read("width", shape.size.x, {0, 2 * max_coordinate});
        reader.read("height", shape.size.y, {0, 2 * max_coordinate});
        reader.read("rotation", shape.rotation);
        reader.read("point", point);
        reader.read("ellipse", ellipse);
        if (point || ellipse) shape.form = point ? Form::point : Form::ellipse;
        for (const auto& [key, form] : {std::pair{"polyline", Form::polyline}, {"polygon", Form::polygon}}) {
            for (const Data& corner : reader.take_list(key)) {
                MapReader pair(corner, "a point", findings_);
                pair.read("x", shape.points.emplace_back().x);
                pair.read("y", shape.points.back().y);
                shape.form = form;
                shape.size = {};
            }
        }
        return shape;
    }

    // The exact values hold only as far as the object has not been changed in Tiled.
    Object posed_object(const Kind& kind, const TiledShape& shape, const Data& exact, const Data& where,
                        const std::string& name) {
        Data::Map remembered = entries_of(exact);
        set_entry(remembered, "type", to_data(name_of(kind)));
        Findings unused;
        Object object = read_object({std::move(remembered)}, unused);
        const TiledShape before = unused.error ? TiledShape{} : tiled_shape_of(object);
        const bool same_shape = !unused.error && same_outline(before, shape);
        if (same_shape && same_pose(before, shape)) return object;
        if (!same_shape) object.shape = has_shape(kind) ? shape_from(shape) : Shape{};
        if (has_shape(kind) && is_oval(shape)) note(where, "approximated an ellipse by 32 points", name);
        if (std::holds_alternative<Light>(kind) && shape.form != Form::point)
            note(where, "a light has no shape; it stands at this one's centre", name);
        object.angle = shape.rotation;
        object.position = tidy(shape.origin + rotated(shape.size / 2, direction_of(shape.rotation)));
        return object;
    }

    void read_tiled_object(const Data& data, const Inherited& layer) {
        MapReader reader(data, "an object", findings_);
        std::string name;
        bool visible = true;
        reader.read("name", name);
        reader.blame(name);
        reader.read("visible", visible);
        if (reader.has("template"))
            return note(data, "skipped an instance of a template; detach it in Tiled first", name);
        TiledShape shape = read_geometry(reader);
        shape.origin = shape.origin + layer.offset;
        const std::string type = class_of(reader, true);
        const Data* text = reader.take("text");
        const Kind* kind = !type.empty()     ? kind_named(type)
                           : text != nullptr ? kind_named(Note::name)
                                             : layer.kind;
        if (kind == nullptr && (!type.empty() || reader.has("gid")))
            return note(data, fmt::format("skipped an object of the class \"{}\"", shortened(type, 40)),
                        name);
        if ((kind == nullptr || has_shape(*kind)) && shape.form == Form::point)
            return note(data, "skipped a point that is not a light or a note", name);
        if (kind == nullptr) note(data, "took an object without a class as a wall", name);
        if (kind == nullptr) kind = kind_named(Wall::name);
        if (reader.has("gid") || reader.has("capsule"))
            note(data, "took a tile or a capsule as its rectangle", name);
        // A tile stands on its bottom left corner.
        if (reader.has("gid"))
            shape.origin = shape.origin - rotated({0, shape.size.y}, direction_of(shape.rotation));
        Properties own = read_properties(reader, kind);
        if (text != nullptr) {
            if (const Data* words = MapReader(*text, "a text", findings_).take("text"))
                set_entry(own.entries, "text", *words);
        }
        Object posed = posed_object(*kind, shape, own.exact, data, name);
        posed.id = name;
        posed.hidden = layer.hidden || !visible;
        posed.unknown_keys.clear();
        for (DataEntry& entry : entries_of(object_data(posed)))
            set_entry(own.entries, entry.key, {std::move(entry.data.value), data.line});
        objects_.push_back(read_object({std::move(own.entries), data.line}, findings_));
    }

    // Tiled lets names repeat. The first keeps its name, since a solution may use it.
    void name_objects(Level& level) {
        IdMaker ids;
        std::vector<bool> keeps;
        keeps.reserve(objects_.size());
        for (const Object& object : objects_) keeps.push_back(!object.id.empty() && ids.claim(object.id));
        for (std::size_t i = 0; i < objects_.size(); ++i) {
            Object& object = objects_[i];
            const std::string name = object.id;
            if (!keeps[i]) object.id = ids.make(name.empty() ? name_of(object.kind) : name);
            if (!keeps[i] && !name.empty())
                note({}, fmt::format("renamed a second \"{}\"", shortened(name, 40)), object.id);
            level.objects.add(std::move(object));
        }
    }

    Findings& findings_;
    std::vector<Object> objects_;
};

}  // namespace

Level read_tiled_map(const Data& root, Findings& findings) {
    return TiledReader(findings).read(root);
}

}  // namespace moonbeam
