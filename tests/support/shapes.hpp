#pragma once

#include "core/collision/collider.hpp"
#include "tests/support/levels.hpp"

// Shapes for the tests of collision, and answers about them by brute force.
namespace moonbeam::test {

Polygon box_corners(Vec2 min, Vec2 max);

/// A circle, a capsule, a segment, a chain, or a convex or concave polygon that may be rounded. It is about 2
/// across, and lies within `spread` of the origin.
Collider random_collider(Random& random, double spread);

/// From the shapes' own points and every pair of edges. It is the true distance for shapes that are apart,
/// and otherwise only known to be 0 or less.
double clearance(const Collider& a, const Collider& b);

}  // namespace moonbeam::test
