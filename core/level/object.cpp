#include "core/level/object.hpp"

#include <array>

#include "core/geometry/angle.hpp"
#include "core/level/overloaded.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t chords_of_an_outline = 32;
using Spokes = std::array<Vec2, chords_of_an_outline + 1>;

Spokes spokes_over(double degrees) {
    Spokes spokes;
    for (std::size_t i = 0; i < spokes.size(); ++i)
        spokes[i] = direction_of(degrees * (static_cast<double>(i) / chords_of_an_outline - 0.5));
    return spokes;
}

Vec2 turn_of_shape(const Object& object) {
    return object.angle == 0 ? Vec2{1, 0} : direction_of(object.angle);
}

// Calls `visit` with each point in level coordinates, without the holes, and says whether the shape is
// closed.
template <class Visit>
bool visit_points(const Object& object, const Visit& visit) {
    const Vec2 turn = turn_of_shape(object);
    const auto place = [&](Vec2 local) { visit(object.position + rotated(local, turn)); };
    return std::visit(Overloaded{[&](const PointShape&) {
                                     place({});
                                     return false;
                                 },
                                 [&](const SegmentShape& segment) {
                                     place({-segment.length / 2, 0});
                                     place({segment.length / 2, 0});
                                     return false;
                                 },
                                 [&](const BoxShape& box) {
                                     const Vec2 half = box.size / 2;
                                     place(-half);
                                     place({half.x, -half.y});
                                     place(half);
                                     place({-half.x, half.y});
                                     return true;
                                 },
                                 [&](const CircleShape& circle) {
                                     static const Spokes of_a_circle = spokes_over(360);
                                     const Spokes spokes =
                                         circle.arc ? spokes_over(*circle.arc) : of_a_circle;
                                     for (const Vec2 spoke : std::span(spokes).subspan(circle.arc ? 0 : 1))
                                         place(spoke * circle.radius);
                                     return !circle.arc;
                                 },
                                 [&](const PathShape& path) {
                                     for (const Vec2 point : path.points) place(point);
                                     return path.closed;
                                 }},
                      object.shape);
}

/// The place `travelled` along the `count` points that `point_at` gives, or the last one.
Vec2 place_along(std::size_t count, const auto& point_at, double travelled) {
    for (std::size_t i = 1; i < count; ++i) {
        const double stretch = distance(point_at(i - 1), point_at(i));
        if (travelled < stretch) return lerp(point_at(i - 1), point_at(i), travelled / stretch);
        travelled -= stretch;
    }
    return point_at(count - 1);
}

}  // namespace

std::optional<Arc> arc_of(const Object& object) {
    const auto* circle = std::get_if<CircleShape>(&object.shape);
    if (circle == nullptr) return std::nullopt;
    return make_arc(object.position, circle->radius, object.angle, circle->arc.value_or(360));
}

void trace_outline(const Object& object, Outline& outline) {
    outline.arc = arc_of(object);
    if (const auto* path = std::get_if<PathShape>(&object.shape);
        path != nullptr && path->closed && !path->holes.empty()) {
        // Which way the holes run is settled before any rounding, so that it is the same in every pose.
        outline.points = path->points;
        outline.closed = true;
        set_holes(outline, path->holes);
        const Vec2 turn = turn_of_shape(object);
        return outline.change_corners([&](Vec2 local) { return object.position + rotated(local, turn); });
    }
    outline.points.clear();
    outline.holes.corners.clear();
    outline.holes.ends.clear();
    outline.closed = visit_points(object, [&](Vec2 point) { outline.points.push_back(point); });
}

Outline outline_of(const Object& object) {
    Outline outline;
    trace_outline(object, outline);
    return outline;
}

Outline local_outline(const PathShape& path) {
    Outline outline{path.points, path.closed};
    if (path.closed) set_holes(outline, path.holes);
    return outline;
}

Vec2& path_corner(PathShape& path, std::size_t corner) {
    if (corner < path.points.size()) return path.points[corner];
    const Outline outline = local_outline(path);
    const std::size_t ring = outline.ring_of(corner);
    std::vector<Vec2>& hole = path.holes.at(ring - 1);
    const std::size_t within = corner - outline.first_corner_of(ring);
    return hole[std::ranges::equal(hole, outline.ring(ring)) ? within : hole.size() - 1 - within];
}

PathShape path_along(const Outline& outline) {
    return {outline.points, outline.closed, holes_of(outline)};
}

Bounds bounds_of(const Object& object) {
    if (const std::optional<Arc> arc = arc_of(object)) return bounds_of(*arc);
    Bounds bounds;
    visit_points(object, [&](Vec2 point) { bounds.add(point); });
    // A hole that has strayed outside has surfaces all the same.
    if (const auto* path = std::get_if<PathShape>(&object.shape);
        path != nullptr && path->closed && !path->holes.empty()) {
        const Vec2 turn = turn_of_shape(object);
        for (const std::vector<Vec2>& hole : path->holes) {
            for (const Vec2 point : hole) bounds.add(object.position + rotated(point, turn));
        }
    }
    return bounds;
}

bool is_within_limits(Vec2 point) {
    return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate;
}

bool is_within_limits(const Object& object) {
    const auto all_in_range = [](const std::vector<Vec2>& points) {
        return std::ranges::all_of(points, [](Vec2 point) { return is_within_limits(point); });
    };
    const auto is_sound_hole = [&](const std::vector<Vec2>& hole) {
        return hole.size() >= fewest_points_of_a_polygon && all_in_range(hole);
    };
    const bool has_placement = !object.copy || is_within_limits(object.copy->placement.position);
    return has_placement && all_in_range(object.player.rail) && all_in_range(object.motion.path) &&
           is_within_limits(object.position) &&
           (object.body() == nullptr || is_within_limits(object.body()->velocity)) &&
           std::isfinite(object.angle) &&
           std::visit(Overloaded{[](const PointShape&) { return true; },
                                 [](const SegmentShape& segment) { return segment.length <= max_coordinate; },
                                 [](const CircleShape& circle) { return circle.radius <= max_coordinate; },
                                 [](const BoxShape& box) { return is_within_limits(box.size); },
                                 [&](const PathShape& path) {
                                     return path.points.size() >= path.fewest_points() &&
                                            all_in_range(path.points) &&
                                            std::ranges::all_of(path.holes, is_sound_hole);
                                 }},
                      object.shape);
}

Vec2 to_level(const Object& object, Vec2 local) {
    return object.position + rotated(local, direction_of(object.angle));
}

Vec2 to_local(const Object& object, Vec2 point) {
    return unrotated(point - object.position, direction_of(object.angle));
}

Vec2 point_along(std::span<const Vec2> points, double travelled) {
    return place_along(
        points.size(), [&](std::size_t i) { return points[i]; }, travelled);
}

Vec2 offset_after(const Motion& motion, double seconds) {
    // The path starts where the object stands, and a loop ends there too.
    const std::size_t count = motion.path.size() + (motion.repeat == Repeat::loop ? 2 : 1);
    const auto point_at = [&](std::size_t i) {
        return i == 0 || i > motion.path.size() ? Vec2{} : motion.path[i - 1];
    };
    double total = 0;
    for (std::size_t i = 1; i < count; ++i) total += distance(point_at(i - 1), point_at(i));
    if (total == 0) return {};

    const double travelled = motion.speed * seconds;
    switch (motion.repeat) {
        case Repeat::back_and_forth:
            return place_along(count, point_at, total - std::abs(std::fmod(travelled, 2 * total) - total));
        case Repeat::loop: return place_along(count, point_at, std::fmod(travelled, total));
        case Repeat::once: break;
    }
    return place_along(count, point_at, travelled);
}

}  // namespace moonbeam
