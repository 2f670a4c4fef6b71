#pragma once

#include "core/collision/polygon.hpp"
#include "core/collision/separating_axes.hpp"

namespace moonbeam {

/// The minimum translation vector, or minus the true distance.
struct ConvexGap : Separation {
    // On the two surfaces, and `depth` apart along the normal.
    Vec2 on_first;
    Vec2 on_second;
};

/// Takes time in proportion to the points. Without radii, the sign of the depth is exact.
ConvexGap convex_gap(const Convex& a, const Convex& b);

/// The least overlap along the outward normal of any edge, without the radii. It is the depth of an overlap,
/// and understates a gap between two corners.
double depth_along_faces(const Convex& a, const Convex& b);

/// The corners of `a` minus `b`, clockwise on screen. Grown by both radii, it holds every move of `b` after
/// which the two meet.
Polygon minkowski_difference(const Convex& a, const Convex& b);

inline Bounds bounds_of(const Convex& shape) {
    const Bounds core = bounds_of(shape.points);
    return Bounds{core.min + shape.offset, core.max + shape.offset}.grown(shape.radius);
}

/// More than the rounding of a few steps of arithmetic on coordinates within `bounds`.
inline double rounding_at(const Bounds& bounds) {
    constexpr double roundings = 64;
    return roundings * std::numeric_limits<double>::epsilon() *
           std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y});
}

inline double rounding_at(const Convex& a, const Convex& b) {
    return std::max(rounding_at(bounds_of(a)), rounding_at(bounds_of(b)));
}

/// Whether convex `points` lie on one line, but for rounding.
inline bool is_flat(std::span<const Vec2> points) {
    const Bounds box = bounds_of(points);
    return std::abs(signed_area(points)) <= rounding_at(box) * length(box.size());
}

}  // namespace moonbeam
