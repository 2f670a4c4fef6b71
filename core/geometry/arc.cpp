#include "core/geometry/arc.hpp"

#include "core/geometry/angle.hpp"

namespace moonbeam {

Arc make_arc(Vec2 centre, double radius, double middle_degrees, double sweep_degrees) {
    return {centre,
            radius,
            wrap_degrees(middle_degrees),
            sweep_degrees,
            direction_of(middle_degrees),
            direction_of(sweep_degrees / 2)};
}

Vec2 Arc::start() const {
    return centre + unrotated(middle, half_sweep) * radius;
}

Vec2 Arc::end() const {
    return centre + rotated(middle, half_sweep) * radius;
}

Vec2 Arc::at(double fraction) const {
    return centre + direction_of(middle_degrees + sweep_degrees * (fraction - 0.5)) * radius;
}

bool Arc::spans(Vec2 point) const {
    const Vec2 local = unrotated(point - centre, middle);
    return cross({local.x, std::abs(local.y)}, half_sweep) >= 0 && (sweep_degrees > 0 || local.x >= 0);
}

Vec2 nearest_point(const Arc& arc, Vec2 point) {
    if (point != arc.centre && arc.spans(point))
        return arc.centre + normalized(point - arc.centre) * arc.radius;
    return distance(arc.start(), point) <= distance(arc.end(), point) ? arc.start() : arc.end();
}

Bounds bounds_of(const Arc& arc) {
    Bounds bounds = bounds_of(arc.start(), arc.end());
    for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        if (const Vec2 extreme = arc.centre + axis * arc.radius; arc.spans(extreme)) bounds.add(extreme);
    }
    return bounds;
}

// From the line's point nearest to the centre, which avoids the cancellation in the quadratic formula.
std::optional<std::array<Vec2, 2>> meet_circle(const Arc& arc, const Ray& line) {
    const double offset = dot(line.origin - arc.centre, left_of(line.direction));
    const double depth = arc.radius - std::abs(offset);
    if (depth < -touch_distance) return std::nullopt;
    const Vec2 foot = arc.centre + left_of(line.direction) * std::clamp(offset, -arc.radius, arc.radius);
    const Vec2 half_chord =
        line.direction * std::sqrt(std::max(0.0, depth) * (arc.radius + std::abs(offset)));
    return std::array{foot - half_chord, foot + half_chord};
}

}  // namespace moonbeam
