#pragma once

#include <cstddef>
#include <vector>

#include "core/geometry/arc.hpp"

namespace moonbeam {

/// A polyline or, when closed, a polygon of either winding.
struct Outline {
    std::vector<Vec2> points;
    bool closed = false;
    /// The exact shape of a round outline, which `points` then only approximate.
    std::optional<Arc> arc;

    std::size_t edge_count() const {
        if (points.size() < 2) return 0;
        return closed ? points.size() : points.size() - 1;
    }
    Segment edge(std::size_t index) const {
        return {points[index], points[index + 1 == points.size() ? 0 : index + 1]};
    }
};

inline Outline box_outline(const Bounds& box) {
    const std::array<Vec2, 4> corners = box.corners();
    return {{corners.begin(), corners.end()}, true};
}

inline Bounds bounds_of(const Outline& outline) {
    return outline.arc ? bounds_of(*outline.arc) : bounds_of(outline.points);
}

/// Positive when the points run clockwise on screen.
double signed_area(std::span<const Vec2> polygon);

/// The point of the outline itself, not of the area in it, that is nearest to `point`.
Vec2 nearest_point(const Outline& outline, Vec2 point);

inline double distance(const Outline& outline, Vec2 point) {
    return distance(nearest_point(outline, point), point);
}

/// Whether `point` is inside a closed outline, by the even-odd rule, and does not touch it.
bool encloses(const Outline& outline, Vec2 point);

}  // namespace moonbeam
