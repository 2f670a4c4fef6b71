#pragma once

#include "core/collision/collider.hpp"

namespace moonbeam {

/// How far `b` must move along `direction`, of length 1, before the two no longer overlap.
double way_out_along(const Collider& a, const Collider& b, Vec2 direction);

/// Convex parts that together hold every move of `b` after which the two meet. The shapes overlap when (0, 0)
/// is inside, and the nearest point outside is the shortest way out.
std::vector<Geometry> minkowski_difference(const Collider& a, const Collider& b);

/// The rounding at whichever lies further out.
double rounding_at(const Collider& a, const Collider& b);

/// A shape with no thickness can lie on the cut between two parts of another, and so be in neither. Only
/// `collide` then sees that the two overlap.
bool can_slip_between_parts(const Collider& a, const Collider& b);

/// The concave half of `collide`. `deepest` is the answer of `collide_parts`, and apart by no more than
/// rounding.
Collision shortest_parting(const Collider& a, const Collider& b, const Collision& deepest);

}  // namespace moonbeam
