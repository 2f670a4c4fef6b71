#include "core/io/exchange/tiled/object.hpp"

#include <algorithm>

#include "core/geometry/angle.hpp"
#include "core/io/exchange/tiled/map.hpp"
#include "core/io/json.hpp"
#include "core/io/to_data.hpp"
#include "core/level/level.hpp"

namespace moonbeam {
namespace {

bool about_equal(double a, double b) {
    return std::abs(a - b) <= 1e-5 * std::max({1.0, std::abs(a), std::abs(b)});
}
bool about_equal(Vec2 a, Vec2 b) {
    return about_equal(a.x, b.x) && about_equal(a.y, b.y);
}

using Form = TiledShape::Form;

// The far corner of the largest box at the farthest position.
constexpr Range tiled_coordinates{-2 * max_coordinate, 2 * max_coordinate};
constexpr Range tiled_sizes{0, 2 * max_coordinate};

// Each item of a list is wrapped in a record of its type and its value.
Data without_item_types(const Data& value) {
    if (const auto* members = value.as<Data::Map>()) {
        Data::Map plain;
        for (const DataEntry& member : *members)
            plain.push_back({member.key, without_item_types(member.data)});
        return {std::move(plain)};
    }
    const auto* items = value.as<Data::List>();
    if (items == nullptr) return value;
    return json_list(*items, [](const Data& item) {
        const Data* inner = LooseReader(item).take("value");
        return without_item_types(inner != nullptr ? *inner : item);
    });
}

bool names_objects(const Data& property) {
    LooseReader reader(property);
    if (reader.text("type") != "list") return reader.text("type") == "object";
    const Data::List& items = reader.take_list("value");
    return !items.empty() && std::ranges::all_of(items, [](const Data& item) {
        return LooseReader(item).text("type") == "object";
    });
}

bool is_escaped(const TiledProperties& properties) {
    return std::ranges::find(properties, escaped_property, &TiledProperty::name) != properties.end();
}

// Text that was retyped in Tiled, and is no longer made of valid escapes, stays as it is.
void unescape(std::string& text) {
    if (const auto parsed = parse_json('"' + text + '"')) text = *parsed->root.as<std::string>();
}

void read_form(LooseReader& reader, TiledShape& shape) {
    for (const auto& [key, form] : {std::pair{"point", Form::point}, {"ellipse", Form::ellipse}}) {
        if (!reader.read_or(key, false)) continue;
        shape.form = form;
        shape.points.clear();
    }
    for (const auto& [key, form] : {std::pair{"polyline", Form::polyline}, {"polygon", Form::polygon}}) {
        if (reader.take(key) == nullptr) continue;
        reader.read(key, shape.points, tiled_coordinates);
        if (shape.points.size() < 2) reader.fail(in_quotes(key) + " needs at least 2 points");
        shape.form = shape.points.size() > 2 ? form : Form::polyline;
    }
    if (shape.form != Form::rectangle && shape.form != Form::ellipse) shape.size = {};
}

// A custom property of the same name comes later, and so has the last word.
void suggest(std::string name, const Data& value, TiledObject& object) {
    object.properties.insert(object.properties.begin(), {std::move(name), value});
}

void read_text(const Data& data, TiledObject& object) {
    LooseReader text(data);
    object.text = text.text("text");
    if (const Data* size = text.take("pixelsize")) suggest("text_size", *size, object);
    if (const Data* color = text.take("color")) suggest("color", *color, object);
    constexpr std::array styles{"fontfamily", "bold", "italic", "underline", "strikeout", "halign", "valign"};
    object.has_text_style =
        std::ranges::any_of(styles, [&](const char* key) { return text.take(key) != nullptr; });
}

// Takes a step within a tile's picture to the same step within the unturned rectangle of `size`.
Vec2 stretched(Vec2 step, const TiledObject& object, Vec2 size) {
    Vec2 from = object.tile->size;
    if (object.gid.swaps_axes()) {
        std::swap(step.x, step.y);
        std::swap(from.x, from.y);
    }
    if (object.gid.flips_x()) step.x = -step.x;
    if (object.gid.flips_y()) step.y = -step.y;
    return {step.x * size.x / from.x, step.y * size.y / from.y};
}

// One collision shape, carried into `frame`, the tile object's rectangle.
TiledShape carried(TiledShape shape, const TiledObject& object, const TiledShape& frame) {
    constexpr double most_skew = 1e-9;
    const Vec2 turn = direction_of(shape.rotation);
    const auto from_middle = [&](Vec2 local) {
        return stretched(shape.origin + rotated(local, turn) - object.tile->size / 2, object, frame.size);
    };
    const Vec2 across = stretched(turn, object, frame.size);
    const Vec2 down = stretched(-left_of(turn), object, frame.size);
    TiledShape result{shape.form, centre_of(frame), frame.rotation};
    if (shape.points.empty() && std::abs(dot(across, down)) <= most_skew) {
        const Vec2 centre =
            result.origin + rotated(from_middle(shape.size / 2), direction_of(frame.rotation));
        result.size = {shape.size.x * length(across), shape.size.y * length(down)};
        result.rotation += std::fmod(heading_of(across), 180);
        result.origin = centre - rotated(result.size / 2, direction_of(result.rotation));
        return result;
    }
    if (shape.points.empty()) {  // A turned box that is stretched unevenly is no box any more.
        shape.points = outline_of({{}, Wall{}, shape_from(shape), shape.size / 2}).points;
        result.form = Form::polygon;
    }
    for (const Vec2 point : shape.points) result.points.push_back(tidy(from_middle(point)));
    // A mirror's front must stay on the side where the picture has it.
    if (cross(across, down) < 0) std::ranges::reverse(result.points);
    return result;
}

}  // namespace

TiledShape tiled_shape_of(const Object& object) {
    using enum TiledShape::Form;
    TiledShape shape{point, object.position,
                     std::abs(object.angle) <= 360 ? object.angle : std::fmod(object.angle, 360)};
    const auto* circle = std::get_if<CircleShape>(&object.shape);
    const auto* box = std::get_if<BoxShape>(&object.shape);
    if (box != nullptr || (circle != nullptr && !circle->arc)) {
        shape.form = box != nullptr ? rectangle : ellipse;
        shape.size = box != nullptr ? box->size : Vec2{2, 2} * circle->radius;
        shape.origin = tidy(to_level(object, -shape.size / 2));
    } else if (has_shape(object.kind)) {
        Outline local = outline_of({{}, object.kind, object.shape});
        if (local.arc) std::ranges::reverse(local.points);  // Keeps the hollow side in front.
        shape.form = local.closed ? polygon : polyline;
        shape.points = std::move(local.points);
    }
    return shape;
}

bool is_oval(const TiledShape& shape) {
    return shape.form == TiledShape::Form::ellipse && !about_equal(shape.size.x, shape.size.y);
}

Vec2 centre_of(const TiledShape& shape) {
    return shape.origin + rotated(shape.size / 2, direction_of(shape.rotation));
}

Shape shape_from(const TiledShape& shape) {
    if (!shape.points.empty()) return PathShape{shape.points, shape.form == TiledShape::Form::polygon};
    if (shape.form == TiledShape::Form::rectangle) return BoxShape{shape.size};
    if (!is_oval(shape)) return CircleShape{shape.size.x / 2};
    PathShape oval{outline_of({{}, Wall{}, CircleShape{0.5}}).points, true};
    for (Vec2& point : oval.points) point = tidy(Vec2{point.x * shape.size.x, point.y * shape.size.y});
    return oval;
}

bool same_outline(const TiledShape& a, const TiledShape& b) {
    return a.form == b.form && about_equal(a.size, b.size) &&
           std::equal(a.points.begin(), a.points.end(), b.points.begin(), b.points.end(),
                      [](Vec2 p, Vec2 q) { return about_equal(p, q); });
}

bool same_pose(const TiledShape& a, const TiledShape& b) {
    return about_equal(a.origin, b.origin) && std::abs(turn_between(a.rotation, b.rotation)) < 1e-3;
}

std::string read_tiled_class(LooseReader& reader) {
    const std::string type = reader.text("type");
    return type.empty() ? reader.text("class") : type;
}

TiledProperties read_tiled_properties(LooseReader& owner) {
    TiledProperties properties;
    const Data* all = owner.take("properties");
    if (const auto* by_name = all != nullptr ? all->as<Data::Map>() : nullptr) {  // As before Tiled 1.2.
        for (const DataEntry& entry : *by_name) properties.push_back({entry.key, entry.data});
        return properties;
    }
    for (const Data& data : owner.take_list("properties")) {
        LooseReader property(data);
        const Data* value = property.take("value");
        properties.push_back({property.text("name"), value != nullptr ? without_item_types(*value) : Data{},
                              names_objects(data)});
    }
    if (!is_escaped(properties)) return properties;
    for (TiledProperty& property : properties) {
        unescape(property.name);
        if (auto* text = std::get_if<std::string>(&property.value.value)) unescape(*text);
    }
    return properties;
}

void read_tiled_object(LooseReader& reader, TiledObject& object) {
    object.line = reader.line();
    const TiledProperties own = read_tiled_properties(reader);
    object.properties.insert(object.properties.end(), own.begin(), own.end());
    if (std::string name = reader.text("name"); !name.empty()) {
        if (is_escaped(own)) unescape(name);
        object.name = std::move(name);
    }
    if (std::string name = read_tiled_class(reader); !name.empty()) object.class_name = std::move(name);
    reader.read("id", object.number, gid_range);
    reader.read("visible", object.visible);
    reader.read("capsule", object.is_capsule);
    object.gid.bits =
        static_cast<std::uint32_t>(reader.read_or<std::int64_t>("gid", object.gid.bits, gid_range));
    if (const Data* opacity = reader.take("opacity");
        opacity != nullptr && reader.read_or("opacity", 1.0) != 1)
        suggest("opacity", *opacity, object);
    if (const Data* text = reader.take("text")) read_text(*text, object);
    TiledShape& shape = object.shape;
    shape.origin = {reader.read_or("x", 0.0, tiled_coordinates), reader.read_or("y", 0.0, tiled_coordinates)};
    const Vec2 size{reader.read_or("width", 0.0, tiled_sizes), reader.read_or("height", 0.0, tiled_sizes)};
    if (size != Vec2{}) shape.size = size;
    reader.read("rotation", shape.rotation);
    read_form(reader, shape);
}

std::size_t bytes_of(const TiledProperties& properties) {
    std::size_t bytes = 0;
    for (const TiledProperty& property : properties)
        bytes += sizeof property + property.name.size() + json_text(property.value).size();
    return bytes;
}

std::size_t bytes_of(const TiledShape& shape) {
    return sizeof shape + shape.points.size() * sizeof(Vec2);
}

TiledShape tile_rectangle(const TiledObject& object) {
    const Tile& tile = *object.tile;
    const TiledShape& given = object.shape;
    Vec2 size{given.size.x > 0 ? given.size.x : tile.size.x, given.size.y > 0 ? given.size.y : tile.size.y};
    Vec2 drawn =
        tile.keeps_proportions ? tile.size * std::min(size.x / tile.size.x, size.y / tile.size.y) : size;
    Vec2 corner{tile.offset.x / tile.size.x * drawn.x - tile.anchor.x * size.x,
                tile.offset.y / tile.size.y * drawn.y - tile.anchor.y * size.y};
    if (object.gid.swaps_axes()) {  // The bottom left corner stays where it is.
        corner.y += size.y - size.x;
        std::swap(size.x, size.y);
        std::swap(drawn.x, drawn.y);
    }
    corner = corner + (size - drawn) / 2;
    return {Form::rectangle, given.origin + rotated(corner, direction_of(given.rotation)), given.rotation,
            drawn};
}

std::vector<TiledShape> tile_shapes(const TiledObject& object) {
    const TiledShape frame = tile_rectangle(object);
    if (object.tile->collision.empty()) return {frame};
    std::vector<TiledShape> shapes;
    shapes.reserve(object.tile->collision.size());
    for (const TiledShape& shape : object.tile->collision) shapes.push_back(carried(shape, object, frame));
    return shapes;
}

double tile_heading(const TiledObject& object) {
    return object.shape.rotation + heading_of(stretched({1, 0}, object, object.tile->size));
}

}  // namespace moonbeam
