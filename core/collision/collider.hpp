#pragma once

#include <tl/expected.hpp>

#include "core/collision/polygon.hpp"
#include "core/collision/separating_axes.hpp"

namespace moonbeam {

/// A circle, or a valid polygon cut into convex parts.
class Collider {
public:
    static Collider circle(Vec2 centre, double radius);
    static tl::expected<Collider, PolygonFault> polygon(const Polygon& points);
    /// `outline` is closed.
    static tl::expected<Collider, PolygonFault> of(const Outline& outline);

    const Bounds& bounds() const { return bounds_; }
    std::size_t part_count() const { return parts_.size(); }
    Convex part(std::size_t index) const { return {parts_[index], {}, radius_}; }

private:
    std::vector<Polygon> parts_;
    double radius_ = 0;
    Bounds bounds_;
};

/// The separation of the two parts that overlap most, or are nearest to it.
struct Collision : Separation {
    std::size_t first_part = 0;
    std::size_t second_part = 0;
};

/// For convex shapes this is the minimum translation vector. For concave ones the verdict is exact, but the
/// move may leave other parts overlapping.
Collision collide(const Collider& a, const Collider& b);

}  // namespace moonbeam
