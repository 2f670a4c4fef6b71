#pragma once

#include "core/collision/collider.hpp"

namespace moonbeam {

struct FirstTouch {
    double fraction = 0;  ///< Of the way.
    Vec2 point;
    Vec2 normal;  ///< From the first shape to the second.
    /// They overlap to begin with. Then `fraction` is 0, and `normal` is the way out.
    bool starts_inside = false;
    /// False if they stayed so close while turning that the search ran out of steps. Then they do not meet
    /// before `fraction`, and may or may not after it.
    bool certain = true;
};

/// When two shapes first press into each other, as each moves and turns steadily from its own transform to
/// the one given. Sliding along a surface, grazing it and leaving it are misses.
std::optional<FirstTouch> time_of_impact(const Collider& a, const Transform& a_to, const Collider& b,
                                         const Transform& b_to);

/// Holds the shape all along such a way.
Bounds swept_bounds(const Collider& shape, const Transform& to);

}  // namespace moonbeam
