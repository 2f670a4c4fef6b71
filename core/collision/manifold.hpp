#pragma once

#include "core/collision/collider.hpp"

namespace moonbeam {

/// Where two convex shapes press on each other, or would if they closed the gap: one point, or the two ends
/// of the stretch along which one lies on a face of the other.
struct Manifold {
    struct Point {
        Vec2 at;  ///< Halfway between the surfaces.
        double depth = 0;
    };
    Vec2 normal;                ///< From the first shape to the second.
    std::vector<Point> points;  ///< The deepest first.
};

/// A second point is given if it is no more than `margin` from touching.
Manifold manifold(const Convex& a, const Convex& b, double margin = 0);

/// One for each pair of parts that are no more than `margin` apart.
std::vector<Manifold> manifolds(const Collider& a, const Collider& b, double margin = 0);

/// The edge of the shape's core that faces `direction` most squarely, starting at its furthest corner.
Segment face_towards(const Convex& shape, Vec2 direction);

}  // namespace moonbeam
