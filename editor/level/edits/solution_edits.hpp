#pragma once

#include <functional>
#include <tl/expected.hpp>

#include "core/game/game.hpp"
#include "editor/level/edits/step_edits.hpp"

// The stored solution: making one, keeping it alive through an edit, and saying why where that cannot be
// done.
namespace moonbeam::editor {

/// Stores the winning arrangement as the solution and scrambles the player's pieces. If the player has no
/// pieces yet, the mirrors that the light bounces off become turnable. If the level wins only with
/// the pieces of its tray, those count where they are drawn. A solution of several steps keeps them. Fails
/// with the reason.
tl::expected<Level, std::string> make_puzzle(const Level& level, std::uint32_t seed);

/// A sentence on the first move of the stored solution that its piece's rights rule out. It plays nothing.
std::optional<std::string> rights_fault_in_solution(const Level& level);
/// A sentence on why the stored solution does not win. Nothing if it wins, or if that cannot be told.
std::optional<std::string> fault_in_solution(const Level& level);
/// The same where it has been played already.
std::optional<std::string> fault_in_solution(const Level& level,
                                             const tl::expected<Outcome, Refusal>& outcome);
/// A sentence or more on why a level does not win as it stands. Empty if no one object is to blame.
std::string why_not_won(const Level& level);

/// The objects whose rights differ between two levels that list the same objects.
Indices with_other_rights(const Level& before, const Level& after);
/// `level`, with a piece that now starts in the tray put down where it stood, and the reverse. It plays
/// nothing.
Level with_trays_followed(const Level& before, Level level);
/// For a solution that the new rights keep from winning: the nearest legal poses if they win, or else the
/// solution without those pieces if that does.
std::optional<std::vector<Move>> solution_for_new_rights(const Level& before, const Level& after);

/// Applies `change` to a moment of the solution. Where it does what a player could do, the solution changes
/// and the starting pose stays; the rest changes the level itself. `change` may add objects but not remove
/// them.
void edit_solved_state(Level& level, SolvedMoment moment, const std::function<void(Level&)>& change);

/// Applies a change of poses to the starting state and to every move of the solution.
void edit_both_states(Level& level, const std::function<void(Level&)>& change);

/// Stores another solution. A piece's new move keeps the unknown keys of its old one.
void replace_solution(Level& level, std::vector<Move> moves);

}  // namespace moonbeam::editor
