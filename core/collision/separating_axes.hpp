#pragma once

#include <vector>

#include "core/collision/contact.hpp"
#include "core/geometry/bounds.hpp"

namespace moonbeam {

/// A view of a convex polygon of either winding, a segment or a point, moved by `offset` and padded by
/// `radius`.
struct Convex {
    std::span<const Vec2> points;
    Vec2 offset;
    double radius = 0;
};

Convex as_convex(const Circle& circle);

/// The shape's shadow on an axis of length 1, measured from `origin`.
Interval shadow_on(const Convex& shape, Vec2 axis, Vec2 origin);

/// One axis that the test tried.
struct AxisTest {
    Vec2 origin;
    Vec2 axis;
    Interval first;
    Interval second;

    /// Not the length that the shadows share: one inside the other must move further than that.
    Separation separation() const {
        const double forwards = first.to - second.from;
        const double backwards = second.to - first.from;
        return forwards <= backwards ? Separation{forwards, axis} : Separation{backwards, -axis};
    }
};

/// The separating axis test. For shapes that overlap it gives the minimum translation vector, and for others
/// minus the true distance. A shape with a NaN in it gets a depth of NaN.
Separation separation(const Convex& a, const Convex& b);
/// The same, appending each axis to `steps`.
Separation separation(const Convex& a, const Convex& b, std::vector<AxisTest>& steps);

/// The test's own axes and no more, which is quicker. It may understate a gap, and round a touch either way.
Separation shallowest_axis(const Convex& a, const Convex& b);

/// The middle of where the shapes press on each other along `normal`.
Vec2 contact_point(const Convex& a, const Convex& b, Vec2 normal);

/// Calls `visit` with the normal of each edge.
template <class Visit>
void for_each_edge_normal(const Convex& shape, const Visit& visit) {
    const std::size_t count = shape.points.size();
    for (std::size_t i = 0; i < (count > 2 ? count : count - 1); ++i) {
        const Vec2 edge = shape.points[i + 1 == count ? 0 : i + 1] - shape.points[i];
        if (edge != Vec2{}) visit(left_of(normalized(edge)));
    }
}

}  // namespace moonbeam
