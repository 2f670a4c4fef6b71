#pragma once

#include "core/light/surface.hpp"

namespace moonbeam {

/// How a surface fared when the tracer tested it against one leg.
enum class Verdict : std::uint8_t {
    hit,
    to_one_side,
    behind,
    runs_along,
    touches_start,
    continues_start,  ///< It carries on the surface that the beam is just leaving.
    further,
    outranked,  ///< It touches the hit point, but another surface comes first there.
};

struct Approach {
    Verdict verdict = Verdict::to_one_side;
    double distance = 0;
    Vec2 point;
};

/// Only what is further along the ray than `beyond` is a hit.
Approach approach(const Ray& ray, const Arc& arc, double beyond = 0);

/// For a ray that starts on the arc.
inline bool heads_into_hollow(const Ray& ray, const Arc& arc) {
    return dot(arc.centre - ray.origin, ray.direction) > touch_distance / 2;
}

/// For ends that lie `off_a` and `off_b` from the ray's line, on opposite sides.
inline Vec2 crossing_of(const Ray& ray, const Segment& segment, double off_a, double off_b) {
    const Vec2 point = lerp(segment.a, segment.b, off_a / (off_a - off_b));
    // A level or upright beam keeps its coordinate to the last bit.
    return {ray.direction.x == 0 ? ray.origin.x : point.x, ray.direction.y == 0 ? ray.origin.y : point.y};
}

// Each end is classed by its own distance from the beam's line. Two surfaces that share an end get the same
// answer for it, so no beam can slip between them.
inline Approach approach(const Ray& ray, const Segment& segment) {
    const double off_a = cross(ray.direction, segment.a - ray.origin);
    const double off_b = cross(ray.direction, segment.b - ray.origin);
    if (std::min(off_a, off_b) > touch_distance || std::max(off_a, off_b) < -touch_distance) return {};
    if (std::max(std::abs(off_a), std::abs(off_b)) <= touch_distance) return {Verdict::runs_along, 0, {}};

    const Vec2 point = off_a * off_b < 0                   ? crossing_of(ray, segment, off_a, off_b)
                       : std::abs(off_a) < std::abs(off_b) ? segment.a
                                                           : segment.b;
    const double distance = dot(point - ray.origin, ray.direction);
    if (touches(segment, ray.origin)) return {Verdict::touches_start, distance, point};
    return {distance > 0 ? Verdict::hit : Verdict::behind, distance, point};
}

/// Where `ray` first meets `surface`, or why it does not.
inline Approach approach(const Ray& ray, const Surface& surface) {
    return surface.arc ? approach(ray, *surface.arc) : approach(ray, surface.segment);
}

}  // namespace moonbeam
