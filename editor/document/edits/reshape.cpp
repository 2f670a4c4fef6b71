#include "editor/document/edits/reshape.hpp"

#include "core/geometry/angle.hpp"
#include "core/level/level.hpp"

namespace moonbeam::editor {

void span_segment(Object& object, Vec2 a, Vec2 b) {
    object.position = tidy((a + b) / 2);
    object.angle = wrap_degrees(tidy(heading_of(b - a)));
    object.shape = SegmentShape{tidy(distance(a, b))};
}

void span_box(Object& object, Vec2 a, Vec2 b) {
    object.position = tidy((a + b) / 2);
    object.angle = 0;
    object.shape = BoxShape{tidy(bounds_of(a, b).size())};
}

void span_path(Object& object, std::span<const Vec2> points, bool closed) {
    object.position = tidy(bounds_of(points).centre());
    object.angle = 0;
    PathShape path{{}, closed};
    for (const Vec2 point : points) path.points.push_back(tidy(point - object.position));
    object.shape = std::move(path);
}

void resize_box(Object& object, Vec2 grip, Vec2 to) {
    Vec2& size = std::get<BoxShape>(object.shape).size;
    const Vec2 local = to_local(object, to);
    Vec2 centre;
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
        const double fixed = -(grip.*axis) * size.*axis / 2;
        if (grip.*axis == 0 || std::abs(local.*axis - fixed) <= touch_distance) continue;
        centre.*axis = (fixed + local.*axis) / 2;
        size.*axis = tidy(std::abs(local.*axis - fixed));
    }
    object.position = tidy(to_level(object, centre));
}

bool flattens_box(const Object& object, Vec2 grip, Vec2 to) {
    const Vec2 size = std::get<BoxShape>(object.shape).size;
    const Vec2 local = to_local(object, to);
    const auto flattens = [&](double Vec2::*axis) {
        return grip.*axis != 0 && std::abs(local.*axis + grip.*axis * size.*axis / 2) <= touch_distance;
    };
    return flattens(&Vec2::x) || flattens(&Vec2::y);
}

void convert_to_path(Object& object) {
    if (!has_shape(object.kind)) return;
    Object unplaced;
    unplaced.shape = object.shape;
    Outline outline = outline_of(unplaced);
    for (Vec2& point : outline.points) point = outline.arc ? tidy(point) : point;
    if (outline.arc && !outline.closed)
        std::ranges::reverse(outline.points);  // Keeps the hollow side in front.
    object.shape = PathShape{std::move(outline.points), outline.closed};
}

void move_vertex(Object& object, std::size_t vertex, Vec2 to) {
    std::get<PathShape>(object.shape).points.at(vertex) = tidy(to_local(object, to));
}

void insert_vertex(Object& object, std::size_t before, Vec2 at) {
    std::vector<Vec2>& points = std::get<PathShape>(object.shape).points;
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(before), tidy(to_local(object, at)));
}

bool can_remove_vertex(const Object& object, std::size_t vertex) {
    const auto* path = std::get_if<PathShape>(&object.shape);
    return path != nullptr && vertex < path->points.size() && path->points.size() > path->fewest_points();
}

void remove_vertex(Object& object, std::size_t vertex) {
    if (!can_remove_vertex(object, vertex)) return;
    std::vector<Vec2>& points = std::get<PathShape>(object.shape).points;
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(vertex));
}

void reverse_sides(Object& object) {
    if (auto* path = std::get_if<PathShape>(&object.shape)) {
        std::ranges::reverse(path->points);
    } else if (std::holds_alternative<SegmentShape>(object.shape)) {
        object.angle = tidy(wrap_degrees(object.angle + 180));
    }
}

}  // namespace moonbeam::editor
