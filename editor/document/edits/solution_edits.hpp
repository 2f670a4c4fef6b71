#pragma once

#include <functional>
#include <tl/expected.hpp>

#include "core/level/level.hpp"

namespace moonbeam::editor {

/// Applies `change` to the solved state. Where it does what a player could do, the solution changes and the
/// starting pose stays; the rest changes the level itself. `change` may add objects but not remove them.
void edit_solved_state(Level& level, const std::function<void(Level&)>& change);

/// Applies a change of poses to the starting state and to every move of the solution.
void edit_both_states(Level& level, const std::function<void(Level&)>& change);

/// Stores the winning arrangement as the solution and scrambles the player's pieces. If the player has no
/// pieces yet, the mirrors that the light bounces off become turnable. If the
/// level wins only with the pieces of its tray, those count where they are drawn. Fails with the reason.
tl::expected<Level, std::string> make_puzzle(const Level& level, std::uint32_t seed);

}  // namespace moonbeam::editor
