#pragma once

#include "core/collision/collider.hpp"
#include "tests/support/levels.hpp"

// Shapes for the tests of collision.
namespace moonbeam::test {

Polygon box_corners(Vec2 min, Vec2 max);

/// A circle, a capsule, a segment, a chain, or a convex or concave polygon that may be rounded. It is about 2
/// across, and lies within `spread` of the origin.
Collider random_collider(Random& random, double spread);

}  // namespace moonbeam::test
