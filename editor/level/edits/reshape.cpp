#include "editor/level/edits/reshape.hpp"

#include "core/geometry/angle.hpp"
#include "core/level/level.hpp"

namespace moonbeam::editor {
namespace {

struct RingPlace {
    std::vector<Vec2>& ring;
    std::vector<Vec2>::iterator point;
};

// It turns the holes to run as in the outline, so that neighbours there are neighbours here.
RingPlace place_of_vertex(PathShape& path, std::size_t vertex) {
    const Outline outline = local_outline(path);
    const std::size_t number = outline.ring_of(vertex);
    if (number > 0) path.holes = holes_of(outline);
    std::vector<Vec2>& ring = number > 0 ? path.holes.at(number - 1) : path.points;
    return {ring, ring.begin() + static_cast<std::ptrdiff_t>(vertex - outline.first_corner_of(number))};
}

}  // namespace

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

void span_path(Object& object, Outline outline) {
    object.position = tidy(bounds_of(outline).centre());
    object.angle = 0;
    outline.change_corners([&](Vec2 point) { return tidy(point - object.position); });
    object.shape = path_along(outline);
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
    if (!has_shape(object.kind) || std::holds_alternative<PathShape>(object.shape)) return;
    Object unplaced;
    unplaced.shape = object.shape;
    Outline outline = outline_of(unplaced);
    for (Vec2& point : outline.points) point = outline.arc ? tidy(point) : point;
    if (outline.arc && !outline.closed)
        std::ranges::reverse(outline.points);  // Keeps the hollow side in front.
    object.shape = PathShape{std::move(outline.points), outline.closed};
}

void move_vertex(Object& object, std::size_t vertex, Vec2 to) {
    path_corner(std::get<PathShape>(object.shape), vertex) = tidy(to_local(object, to));
}

void insert_vertex(Object& object, std::size_t vertex, Vec2 at) {
    const RingPlace before = place_of_vertex(std::get<PathShape>(object.shape), vertex - 1);
    before.ring.insert(before.point + 1, tidy(to_local(object, at)));
}

bool can_remove_vertex(const Object& object, std::size_t vertex) {
    const auto* path = std::get_if<PathShape>(&object.shape);
    if (path == nullptr) return false;
    if (vertex < path->points.size()) return path->points.size() > path->fewest_points();
    return path->closed && vertex < path->point_count();
}

void remove_vertex(Object& object, std::size_t vertex) {
    if (!can_remove_vertex(object, vertex)) return;
    auto& path = std::get<PathShape>(object.shape);
    const RingPlace place = place_of_vertex(path, vertex);
    place.ring.erase(place.point);
    std::erase_if(path.holes,
                  [](const std::vector<Vec2>& hole) { return hole.size() < fewest_points_of_a_polygon; });
}

void reverse_sides(Object& object) {
    if (auto* path = std::get_if<PathShape>(&object.shape)) {
        std::ranges::reverse(path->points);
    } else if (std::holds_alternative<SegmentShape>(object.shape)) {
        object.angle = tidy(wrap_degrees(object.angle + 180));
    }
}

}  // namespace moonbeam::editor
