#pragma once

#include "core/collision/polygon.hpp"

namespace moonbeam {

/// Convex polygons with level tops and bottoms that tile a closed outline with its holes. It has no fault.
std::vector<Polygon> trapezoids_of(const Outline& outline);

}  // namespace moonbeam
