#pragma once

#include "core/solve/analysis.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam {

/// One winning arrangement that is not meant. A shortcut has many, which take its route in different places.
struct Cheat {
    Arrangement arrangement;
    std::vector<Leg> legs;
    std::vector<Segment> moved_edges;  ///< Of the pieces that it moves away from their places.
    Route route;
};

/// An analysis that ends soon after its first shortcut, and otherwise goes on for up to `proof_work`.
Analysis survey(const Level& level, std::size_t proof_work, Meter& meter);

/// Samples from all over each of the analysis's shortcuts.
std::vector<Cheat> cheats_in(const Analysis& analysis, Dice& dice, Meter& meter);

/// The stored solution, if its final poses win.
std::optional<Win> stored_win(const Puzzle& puzzle, const Level& level, Meter& meter);

/// Whether the stored solution still wins by the route of `before`, with as much leeway, and the level is not
/// won at the start.
bool keeps_win(const Level& level, const Win& before, Meter& meter);

}  // namespace moonbeam
