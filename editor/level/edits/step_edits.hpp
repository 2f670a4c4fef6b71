#pragma once

#include "editor/level/edits/indices.hpp"

// The stored solution as steps. A step is the moves of one tick, and is known by that tick. One that does
// nothing yet holds a move that sets nothing, since a file has no other way to keep it.
namespace moonbeam::editor {

/// A moment of the stored solution.
struct SolvedMoment {
    Tick tick = max_tick;
    /// Poses then go into the step at this very tick. Otherwise each goes into the move that gave the piece
    /// the pose that it has.
    bool is_step = false;
};

/// In rising order.
std::vector<Tick> step_ticks(const Level& level);
bool has_step_at(const Level& level, Tick tick);
/// Those that the step moves or turns.
Indices pieces_of_step(const Level& level, Tick tick);

/// The level must have a piece.
void add_step(Level& level, Tick tick);
void delete_step(Level& level, Tick tick);
/// Gives the tick that it ends on, which is the nearest free one. `with_later` keeps the gaps to the later
/// steps, and the order of all.
Tick move_step(Level& level, Tick from, Tick to, bool with_later);

/// Makes the solution have the piece at `index` posed like `pose` at that moment.
void pose_in_solution(Level& level, std::size_t index, const Object& pose, SolvedMoment moment);
void leave_out_of_step(Level& level, Tick tick, const Indices& pieces);

}  // namespace moonbeam::editor
