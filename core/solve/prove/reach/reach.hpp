#pragma once

#include "core/level/level.hpp"

namespace moonbeam {

/// A house or a checkpoint that the fixed walls, mirrors, filters and gates keep the light that it needs
/// from, wherever the pieces are and whatever moves. `avoided` is an object that this light must not pass.
std::optional<ObjectIndex> goal_out_of_reach(const Level& level, std::optional<ObjectIndex> avoided = {});

}  // namespace moonbeam
