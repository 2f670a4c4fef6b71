#include "core/light/joints.hpp"

namespace moonbeam {
namespace {

// The hit may be the touching distance from the beam, the next surface as far from the wall, and a curve
// falls away by as much again. The quick path takes no hit that is within four times that distance.
constexpr double wall_thickness = 3 * touch_distance;

// Two segments that touch are in line when the shorter parts from the other by no more than touching.
bool segments_in_line(const Segment& first, const Segment& second) {
    const double area = std::abs(cross(first.b - first.a, second.b - second.a));
    const auto [shorter, longer] = std::minmax({length(first), length(second)});
    return area <= touch_distance * longer * std::min(1.0, shorter);
}

// Whether a beam runs so nearly along a surface that the touching distance hides which side of it it is on.
bool skims(Vec2 direction, const Surface& surface, Vec2 point) {
    const double slope = std::abs(dot(surface.front_normal(point), direction));
    // A chord at this slope sinks into a circle by half of its square times the radius.
    if (surface.arc) return slope * slope * surface.arc->radius / 2 <= wall_thickness;
    return slope * std::min(1.0, length(surface.segment)) <= wall_thickness;
}

bool has_end_at(const Surface& surface, Vec2 point) {
    return touches(surface.segment.a, point) || touches(surface.segment.b, point);
}

// From the whole line or circle that the surface lies on.
double distance_from_course(const Surface& surface, Vec2 point) {
    if (surface.arc) return std::abs(distance(surface.arc->centre, point) - surface.arc->radius);
    return std::abs(dot(point - surface.segment.a, surface.front_normal(point)));
}

// The normal of `wall` beside `point`, on the side that `ray` leaves from.
Vec2 leaving_normal(const Surface& wall, const Ray& ray, Vec2 point) {
    if (!wall.arc) {
        const Vec2 front = wall.front_normal(point);
        return dot(front, ray.direction) >= 0 ? front : -front;
    }
    const Vec2 inwards = normalized(wall.arc->centre - point);
    return heads_into_hollow(ray, *wall.arc) ? inwards : -inwards;
}

}  // namespace

bool in_line(const Surface& first, const Surface& second, Vec2 point) {
    if (!first.arc && !second.arc) return segments_in_line(first.segment, second.segment);
    // A curve turns by this much within the touching distance.
    const double tightest =
        std::min({first.arc ? first.arc->radius : 1, second.arc ? second.arc->radius : 1, 1.0});
    return std::abs(cross(first.front_normal(point), second.front_normal(point))) <=
           touch_distance / tightest;
}

bool form_a_corner(const Surface& first, const Surface& second, Vec2 point, Vec2 direction) {
    return !in_line(first, second, point) || skims(direction, first, point) ||
           skims(direction, second, point);
}

std::optional<Approach> corner_ahead(const Scene& scene, const Ray& ray, const Surface& wall) {
    for (const Vec2 end : {wall.segment.a, wall.segment.b}) {
        const double ahead = dot(ray.direction, end - ray.origin);
        if (std::abs(cross(ray.direction, end - ray.origin)) > touch_distance || ahead <= 0 ||
            !wall.touches(ray.origin))
            continue;
        bool corner = false;
        scene.visit_touching(end, [&](const Surface& next) {
            corner = corner || (next.front != Material::sensor && has_end_at(next, end) &&
                                !next.touches(ray.origin) && form_a_corner(wall, next, end, ray.direction));
        });
        if (corner) return Approach{Verdict::hit, ahead, end};
    }
    return std::nullopt;
}

bool is_still_leaving(const Scene& scene, const Ray& ray, const Surface& surface, const Approach& hit) {
    bool leaving = false;
    for (const Vec2 joint : {surface.segment.a, surface.segment.b}) {
        const bool passed = std::abs(cross(ray.direction, joint - ray.origin)) <= 2 * wall_thickness &&
                            dot(ray.direction, joint - ray.origin) >= -touch_distance &&
                            dot(ray.direction, joint - hit.point) <= touch_distance;
        if (!passed) continue;
        const Vec2 facing = surface.normal_met(ray.direction, hit.point);
        scene.visit_touching(ray.origin, [&](const Surface& wall) {
            leaving =
                leaving ||
                (wall.front != Material::sensor && distance_from_course(wall, joint) <= touch_distance &&
                 distance_from_course(wall, hit.point) <= wall_thickness && in_line(wall, surface, joint) &&
                 dot(leaving_normal(wall, ray, hit.point), facing) < 0);
        });
    }
    return leaving;
}

}  // namespace moonbeam
