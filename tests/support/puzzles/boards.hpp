#pragma once

#include "core/solve/analysis.hpp"

// Puzzles for testing and timing the prover.
namespace moonbeam::test {

inline constexpr double board_cell = 40;

struct BoardPlan {
    std::size_t pieces = 6;
    std::size_t splitters = 2;  ///< Among those pieces. There is one house more than splitters.
    int side = 13;              ///< In cells.
    double step = 90;           ///< Of the pieces, from 45 degrees.
};

/// Tray pieces on a grid, round a random tree of light that is the stored solution. An eighth of the cells
/// are walls.
Level plant_board(std::uint64_t seed, const BoardPlan& plan);

/// Adds a wall that stops the first shortcut and spares the stored solution: on a board, a whole cell. False
/// if there is none.
bool wall_off_shortcut(Level& level, const Analysis& analysis);

}  // namespace moonbeam::test
