#pragma once

#include "core/level/object.hpp"

namespace moonbeam::editor {

/// Cuts each corner once. The ends of a chain stay, as do corners on the level's edge and those where a cut
/// would break into a hole or into another part of the polygon.
void smooth_shape(Object& object, const Bounds& level);

}  // namespace moonbeam::editor
