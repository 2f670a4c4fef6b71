#pragma once

#include "core/solve/effort.hpp"
#include "core/solve/puzzle/win.hpp"

namespace moonbeam {

/// How hard a puzzle's idea is for a model player, who follows the light, works back from the goals, and
/// always makes the move that looks best. At a dead end, that player backs up to the best-looking move that
/// is still untried. The model has not been checked against people.
struct Thinking {
    static constexpr int highest_rating = 5;

    std::size_t choices = 0;    ///< How often it picked one of several moves.
    std::size_t dead_ends = 0;  ///< Attempts that ended without a win.
    bool won = false;           ///< Otherwise it ran out of patience or of ideas.

    /// From 1, for a win at the first attempt, to 5.
    int rating() const {
        constexpr std::array<std::size_t, 4> least_dead_ends{1, 3, 9, 30};
        return won ? 1 + static_cast<int>(std::ranges::count_if(
                             least_dead_ends, [this](std::size_t least) { return dead_ends >= least; }))
                   : highest_rating;
    }
    bool operator==(const Thinking&) const = default;
};

inline constexpr std::size_t most_dead_ends = 200;

/// The player's aim is perfect: of the poses that come to the same thing, it takes that of `intended`.
/// Nothing where the model has nothing to say, because it is cancelled, the level is too large, or the win
/// needs several steps, or a kind of move that the model does not know.
std::optional<Thinking> think_through(const Puzzle& puzzle, const Win& intended, Meter& meter);

/// "won after 3 dead ends and 7 choices".
std::string thinking_text(const Thinking& thinking);

inline constexpr std::string_view thinking_caveat =
    "The model player works back from the houses, tries the most obvious move first, and backs up at a dead "
    "end. It has not been checked against people.";

}  // namespace moonbeam
