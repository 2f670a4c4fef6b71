#pragma once

#include "core/draw/view.hpp"
#include "core/level/object.hpp"

namespace moonbeam {

/// How near, in points, the pointer must be to a line or a handle.
inline constexpr double pick_radius = 8;

bool is_under(const Object& object, Vec2 point, const View& view);

}  // namespace moonbeam
