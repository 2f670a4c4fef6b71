#pragma once

#include <functional>

#include "core/level/level.hpp"

namespace moonbeam::editor {

/// Applies `change` to the solved state. Where it does what a player could do, the solution changes and the
/// starting pose stays; the rest changes the level itself. `change` may add objects but not remove them.
void edit_solved_state(Level& level, const std::function<void(Level&)>& change);

/// Applies a change of poses to the starting state and to every move of the solution.
void edit_both_states(Level& level, const std::function<void(Level&)>& change);

/// Stores another solution. A piece's new move keeps the unknown keys of its old one.
void replace_solution(Level& level, std::vector<Move> moves);

}  // namespace moonbeam::editor
