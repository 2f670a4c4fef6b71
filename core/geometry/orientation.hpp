#pragma once

#include "core/geometry/vec2.hpp"

namespace moonbeam {

/// The exact sign of cross(b - a, c - a): 1 when `c` is right of the line from `a` to `b` as seen on
/// screen, -1 when it is left, 0 when it is on it. Exact unless a product overflows or underflows.
int orientation(Vec2 a, Vec2 b, Vec2 c);

}  // namespace moonbeam
