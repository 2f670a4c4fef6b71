#pragma once

#include <tl/expected.hpp>

#include "core/level/level.hpp"

namespace moonbeam::editor {

/// Stores the winning arrangement as the solution and scrambles the player's pieces. If the player has no
/// pieces yet, the mirrors that the light bounces off become turnable. If the level wins only with
/// the pieces of its tray, those count where they are drawn. Fails with the reason.
tl::expected<Level, std::string> make_puzzle(const Level& level, std::uint32_t seed);

}  // namespace moonbeam::editor
