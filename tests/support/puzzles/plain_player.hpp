#pragma once

#include <set>

#include "core/game/game.hpp"

// The questions about puzzles in several steps, answered by trying every arrangement at every tick of the
// real game. It follows the manual, and shares no code with the solver. Nothing in the level may move by
// itself, no two pieces may be alike, and each must turn in steps, and move only between the ends of a rail.
namespace moonbeam::test {

/// The ids of a light, of what its beam meets, and of a goal.
using PlainWay = std::vector<std::string>;

/// What a play must keep to.
struct PlainLimits {
    std::set<std::string> frozen;  ///< The pieces that it never moves.
    /// It never lights a switch by this way, nor a house at the win, which comes with the gates at rest.
    std::optional<PlainWay> avoided;
};

/// What comes of all plays within some limits.
struct PlainPlays {
    std::optional<std::size_t> fewest_steps;  ///< Of a win. Nothing if there is none.
    std::size_t fewest_left_moved = 0;        ///< Pieces, at a win.
    std::set<PlainWay> ways;                  ///< All that were lit.
    /// One for each thing that the switches and houses can come to remember, short of a win.
    std::vector<Game> moments;
};

PlainPlays all_plays_from(const Game& start, const PlainLimits& limits = {});

}  // namespace moonbeam::test
