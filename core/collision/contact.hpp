#pragma once

#include "core/geometry/vec2.hpp"

namespace moonbeam {

struct Circle {
    Vec2 centre;
    double radius = 0;
};

/// How two shapes lie to each other. Moving the second by `depth` × `normal` leaves them just touching.
/// Shapes that only touch have depth 0, and shapes that are apart have less.
struct Separation {
    double depth = 0;
    Vec2 normal{1, 0};

    bool overlaps() const { return depth > 0; }
};

}  // namespace moonbeam
