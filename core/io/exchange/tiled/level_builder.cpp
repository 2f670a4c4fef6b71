#include "core/io/exchange/tiled/level_builder.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/geometry/angle.hpp"
#include "core/io/document_file.hpp"
#include "core/io/exchange/tiled/map.hpp"
#include "core/io/to_data.hpp"
#include "core/level/prefabs.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// The pose and the shape that an export left in a property.
std::optional<Object> remembered_object(Data::Map exact, const Kind& kind) {
    if (exact.empty()) return std::nullopt;
    exact.insert(exact.begin(), {"type", to_data(name_of(kind))});
    Findings findings;
    Object object = read_object({std::move(exact)}, findings);
    return findings.error ? std::nullopt : std::optional(std::move(object));
}

void move_pivot_to_middle(Object& object, PathShape& path) {
    const Vec2 middle = bounds_of(path.points).centre();
    object.position = tidy(to_level(object, middle));
    for (Vec2& point : path.points) point = tidy(point - middle);
}

// Tiled keeps the origin of a path at the first point that was clicked, which nobody means as its pivot.
void choose_pivot(Object& object) {
    auto* path = std::get_if<PathShape>(&object.shape);
    if (path == nullptr) return;
    const bool turns = object.player.can_turn() || object.motion.spin != 0;
    if (path->points.size() > 2) {
        if ((turns || object.player.any()) && path->points.front() == Vec2{})
            move_pivot_to_middle(object, *path);
        return;
    }
    move_pivot_to_middle(object, *path);
    // The ends of a slanted segment are rounded, so a fixed one keeps the points that were drawn.
    const Vec2 along = path->points.back() - path->points.front();
    if (!turns && along.x != 0 && along.y != 0) return;
    object.angle = tidy(object.angle + heading_of(along));
    object.shape = SegmentShape{tidy(length(along))};
}

// The remembered values hold only as far as the object has not been changed in Tiled.
void give_shape(Object& object, const TiledShape& shape, const std::optional<Object>& remembered) {
    const TiledShape before = remembered ? tiled_shape_of(*remembered) : TiledShape{};
    const bool same_shape = remembered && same_outline(before, shape);
    const bool same_place = same_shape && same_pose(before, shape);
    object.angle = same_place ? remembered->angle : shape.rotation;
    object.position = same_place ? remembered->position : tidy(centre_of(shape));
    if (same_shape) {
        object.shape = remembered->shape;
    } else if (has_shape(object.kind)) {
        object.shape = shape_from(shape);
        if (!remembered || std::holds_alternative<SegmentShape>(remembered->shape)) choose_pivot(object);
    }
}

// The points of a closed shape in the coordinates of `owner`. They are exact if the two have the same pose.
std::vector<Vec2> points_about(const Object& shape, const Object& owner) {
    const auto* path = std::get_if<PathShape>(&shape.shape);
    if (path != nullptr && shape.position == owner.position && shape.angle == owner.angle)
        return path->points;
    std::vector<Vec2> points = outline_of(shape).points;
    for (Vec2& point : points) point = tidy(to_local(owner, point));
    return points;
}

std::vector<TiledShape> shapes_for(const TiledObject& source, const Kind& kind) {
    if (source.tile == nullptr) return {source.shape};
    if (has_shape(kind)) return tile_shapes(source);
    return {{TiledShape::Form::point, centre_of(tile_rectangle(source)), tile_heading(source)}};
}

// Stretches a picture's box over the level, with the picture repeating in step with where it was.
void repeat_picture(Object& picture, PictureRepeats repeats, Vec2 level_size) {
    if (!repeats.across && !repeats.down) return;
    Vec2& size = std::get<BoxShape>(picture.shape).size;
    picture.look.tile = size.x;
    for (const auto& [axis, goes_on] : {std::pair{&Vec2::x, repeats.across}, {&Vec2::y, repeats.down}}) {
        if (!goes_on) continue;
        const double corner = picture.position.*axis - size.*axis / 2;
        const double start = corner - std::ceil(corner / size.*axis) * size.*axis;
        size.*axis = tidy(level_size.*axis - start);
        picture.position.*axis = tidy((start + level_size.*axis) / 2);
    }
}

}  // namespace

const Kind* kind_named(std::string_view name) {
    static const auto kinds = each_alternative(Kind{});
    const std::string lower = lower_case(name);
    const auto* const found = std::ranges::find_if(kinds, [&](const Kind& kind) {
        if (!lower.starts_with(name_of(kind))) return false;
        const std::string_view ending = std::string_view(lower).substr(name_of(kind).size());
        return ending.empty() || ending == "s" || ending == "es";
    });
    return found != kinds.end() ? found : nullptr;
}

const Kind* TiledLevelBuilder::kind_of(const TiledObject& source, const LayerTraits& layer) {
    const std::string& class_name =
        source.class_name.empty() && source.tile != nullptr ? source.tile->class_name : source.class_name;
    if (const Kind* kind = kind_named(class_name)) return kind;
    if (source.class_name.empty() && source.text) return kind_named(Note::name);
    // A tile's class is often about something else, such as "stone", and then the layer decides.
    if (source.class_name.empty() && layer.kind != nullptr) return layer.kind;
    if (!class_name.empty()) {
        log_.note(source.line, "skipped an object of the class " + in_quotes(class_name), source.name);
        return nullptr;
    }
    if (source.tile != nullptr && source.tile->collision.empty()) {
        log_.note(source.line, "skipped a tile object; to get it, give it, its tile or its layer a class",
                  source.name);
        return nullptr;
    }
    return kind_named(Wall::name);
}

void TiledLevelBuilder::add(TiledObject source, const LayerTraits& layer) {
    const auto note = [&](std::string cause) { log_.note(source.line, std::move(cause), source.name); };
    source.shape.origin = source.shape.origin + layer.offset;
    const auto owner = std::ranges::find(source.properties, hole_property, &TiledProperty::name);
    if (owner != source.properties.end()) return add_hole(source, *owner);
    const Kind* kind = kind_of(source, layer);
    if (kind == nullptr) return;
    if (source.tile != nullptr) {
        log_.count_inherited_bytes(source.tile->inherited_bytes, source.line);
        source.properties.insert(source.properties.begin(), source.tile->properties.begin(),
                                 source.tile->properties.end());
    }
    Object object{source.name, *kind};
    object.hidden = !source.visible;
    if (source.text) source.properties.push_back({"text", {*source.text}});
    const AppliedProperties applied = apply_properties(source.properties, object, source.line, log_);
    const std::optional<Object> remembered = remembered_object(applied.exact, *kind);

    const std::vector<TiledShape> shapes = shapes_for(source, *kind);
    const bool is_point = shapes.front().points.empty() && shapes.front().size == Vec2{};
    const bool keeps_shape = remembered && same_outline(tiled_shape_of(*remembered), shapes.front());
    if (has_shape(*kind) && is_point && !keeps_shape)
        return note("skipped a point that is not a light or a note");
    if (object.is<Light>() && !is_point) note("a light has no shape; it stands at this one's centre");
    if (object.is<Wall>() && layer.kind == nullptr && source.class_name.empty() &&
        (source.tile == nullptr || source.tile->class_name.empty()))
        note("took an object without a class as a wall");
    if (source.has_text_style) note("skipped the font and the alignment of a text");
    if (source.tile != nullptr && source.tile->has_picture && !object.has_picture())
        log_.note(source.line, "skipped the picture of a tile");
    if (source.is_capsule) note("took a capsule as its rectangle");
    if (shapes.size() > 1 && !object.is<Wall>())
        note("made an object of each of its tile's collision shapes");
    if (shapes.size() > 1)
        log_.count_inherited_bytes((shapes.size() - 1) * bytes_of(source.properties), source.line);

    entry_of_number_.try_emplace(source.number, entries_.size());
    for (auto shape = shapes.begin(); shape != shapes.end() && !log_.refusal(); ++shape) {
        if (has_shape(*kind) && is_oval(*shape)) note("approximated an ellipse by 32 points");
        give_shape(object, *shape, remembered);
        add_entry({object, source.line, applied.references, source.name});
        object.id.clear();
    }
}

void TiledLevelBuilder::add_hole(const TiledObject& source, const TiledProperty& owner) {
    HoleEntry hole{{{}, Wall{}}, 0, source.line};
    if (const auto read = read_loosely(owner.name, owner.value, hole.owner, gid_range); !read)
        return log_.note(source.line, "skipped a hole: " + read.error(), source.name);
    Object ignored = hole.polygon;
    const AppliedProperties applied = apply_properties(source.properties, ignored, source.line, log_);
    give_shape(hole.polygon, source.shape, remembered_object(applied.exact, Wall{}));
    const Outline outline = outline_of(hole.polygon);
    if (!outline.closed || area_of(outline) == 0)
        return log_.note(source.line, "skipped a hole that is not a closed shape", source.name);
    if (source.shape.form == TiledShape::Form::ellipse)
        log_.note(source.line, "approximated a round hole by 32 points", source.name);
    log_.count_points(outline.points.size(), source.line);
    holes_.push_back(std::move(hole));
}

void TiledLevelBuilder::cut_holes() {
    for (const HoleEntry& hole : holes_) {
        stop_if_asked();
        const auto found = entry_of_number_.find(hole.owner);
        Object* owner = found != entry_of_number_.end() ? &entries_[found->second].object : nullptr;
        if (owner != nullptr && !std::holds_alternative<PathShape>(owner->shape) &&
            outline_of(*owner).closed) {
            if (arc_of(*owner))
                log_.note(hole.line, "approximated a circle with a hole by 32 points", owner->id);
            owner->shape = PathShape{points_about(*owner, *owner), true};
        }
        auto* path = owner != nullptr ? std::get_if<PathShape>(&owner->shape) : nullptr;
        if (path != nullptr && path->closed) {
            path->holes.push_back(points_about(hole.polygon, *owner));
        } else {
            log_.note(hole.line, "skipped a hole that points to no closed shape");
        }
    }
}

void TiledLevelBuilder::add_wall(std::vector<Vec2> corners, const LayerTraits& layer, std::uint32_t line) {
    constexpr std::size_t corners_of_box = 4;
    Object wall{{}, Wall{}};
    const Bounds bounds = bounds_of(corners);
    wall.position = tidy(bounds.centre() + layer.offset);
    if (corners.size() == corners_of_box) {
        wall.shape = BoxShape{bounds.size()};
    } else {
        for (Vec2& corner : corners) corner = corner - bounds.centre();
        wall.shape = PathShape{std::move(corners), true};
    }
    add_entry({std::move(wall), line});
}

void TiledLevelBuilder::add_entry(Entry entry) {
    log_.count_object(entry.object, entry.line);
    entry.layer = layers_.size() - 1;
    entries_.push_back(std::move(entry));
}

void TiledLevelBuilder::add_picture(std::string path, const Bounds& area, PictureRepeats repeats,
                                    std::uint32_t line) {
    Object picture{{}, Wall{}, BoxShape{area.size()}, tidy(area.centre())};
    picture.scenery = true;
    picture.look.picture = {std::move(path)};
    add_entry({.object = std::move(picture), .line = line, .id_model = "picture", .repeats = repeats});
}

void TiledLevelBuilder::give_layers(Level& level, bool keeps_all) {
    std::vector<bool> is_kept(layers_.size(), keeps_all);
    for (const Entry& entry : entries_) is_kept[entry.layer] = true;
    const auto count = static_cast<std::size_t>(std::ranges::count(is_kept, true));
    const bool has_layers = (keeps_all || count > 1) && count < max_layers;
    if (count >= max_layers) log_.note(0, fmt::format("made one layer of its {}, which are too many", count));
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (!(has_layers && is_kept[i]) && !layers_[i].unknown_keys.empty())
            log_.note(0, "skipped the properties of the layer " + in_quotes(layers_[i].name));
    }
    IdMaker names;  // Tiled lets them repeat.
    for (std::size_t i = 0; has_layers && i < layers_.size(); ++i) {
        if (!is_kept[i]) continue;
        if (!names.claim(layers_[i].name)) layers_[i].name = names.make(layers_[i].name + " ");
        level.layers.push_back(layers_[i]);
    }
    // The base layer need not be listed while it is plain and at the back.
    if (has_layers && count > 0 && level.layers.front() == Layer{}) level.layers.erase(level.layers.begin());
    for (Entry& entry : entries_) {
        const Layer& layer = layers_[entry.layer];
        Object& object = entry.object;
        if (has_layers) {
            object.layer = layer.name;
            continue;
        }
        object.hidden = object.hidden || layer.hidden;
        object.locked = object.locked || layer.locked;
        if (layer.opacity != 1) object.look.opacity = tidy(object.look.opacity * layer.opacity);
    }
}

Bounds TiledLevelBuilder::bounds() const {
    // An object so far out that no level could hold it and the others does not count.
    const Bounds within_reach = Bounds{{}, {}}.grown(max_coordinate / 2);
    Bounds all;
    for (const Entry& entry : entries_) {
        const Bounds one = bounds_of(entry.object);
        if (within_reach.contains(one)) all.add(one);
    }
    return all;
}

// Tiled lets names repeat. The first keeps its name, since a solution may use it.
void TiledLevelBuilder::name_objects() {
    IdMaker ids;
    std::vector<Entry*> nameless;
    for (Entry& entry : entries_) {
        stop_if_asked();
        if (entry.object.id.empty() || !ids.claim(entry.object.id)) nameless.push_back(&entry);
    }
    for (Entry* entry : nameless) {
        stop_if_asked();
        Object& object = entry->object;
        if (!object.id.empty()) log_.note(entry->line, "renamed a second " + in_quotes(object.id));
        object.id = ids.make(entry->id_model.empty() ? name_of(object.kind) : entry->id_model);
    }
}

// Tiled's numbers mean nothing in a level, so each becomes the id of its object. Returns those objects.
std::vector<Object*> TiledLevelBuilder::follow(Data& properties, std::span<const std::size_t> references,
                                               std::uint32_t line, const std::string& blame) {
    std::vector<Object*> targets;
    for (const std::size_t index : references) {
        DataEntry& property = std::get<Data::Map>(properties.value)[index];
        auto* list = std::get_if<Data::List>(&property.data.value);
        for (Data& value : list != nullptr ? std::span(*list) : std::span(&property.data, 1)) {
            std::int64_t number = 0;
            const bool is_set = read_loosely(property.key, value, number, gid_range) && number != 0;
            const auto found = is_set ? entry_of_number_.find(number) : entry_of_number_.end();
            const char* outcome = "names no object that was imported";
            if (found != entry_of_number_.end()) {
                targets.push_back(&entries_[found->second].object);
                value = {targets.back()->id};
                log_.count_inherited_bytes(targets.back()->id.size(), line);
                outcome = "holds the id of the object that it points to";
            }
            log_.note(line,
                      fmt::format("kept {} as a free property, which {}", in_quotes(property.key), outcome),
                      blame);
        }
    }
    return targets;
}

// A switch that points to a gate, or the other way round, is meant to work it.
void TiledLevelBuilder::wire(Entry& from, Object& to) {
    std::string* own = channel_in(from.object);
    std::string* other = channel_in(to);
    if (own == nullptr || other == nullptr || from.object.kind.index() == to.kind.index()) return;
    const std::string unset = Gate{}.channel;
    if (*own == unset && *other == unset) *other = to.is<Gate>() ? to.id : from.object.id;
    if (*own == unset) *own = *other;
    if (*other == unset) *other = *own;
    const char* outcome = *own == *other ? "shares a channel with " : "is on another channel than ";
    log_.note(from.line, std::string("it ") + outcome + in_quotes(to.id) + ", to which it points",
              from.object.id);
}

void TiledLevelBuilder::finish(Level& level, std::span<const std::size_t> references, Vec2 shift) {
    name_objects();
    cut_holes();
    follow(level.properties, references, 0, {});
    for (Entry& entry : entries_) {
        stop_if_asked();
        for (Object* target : follow(entry.object.properties, entry.references, entry.line, entry.object.id))
            wire(entry, *target);
        if (log_.refusal()) return;
    }
    for (Entry& entry : entries_) {
        stop_if_asked();
        if (shift != Vec2{}) entry.object.position = tidy(entry.object.position + shift);
        repeat_picture(entry.object, entry.repeats, level.size);
        log_.add_if_valid(level, entry.object, entry.line);
    }
    for (Move& move : level.solution) {
        if (move.position && shift != Vec2{}) move.position = tidy(*move.position + shift);
    }
}

}  // namespace moonbeam
