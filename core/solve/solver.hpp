#pragma once

#include "core/solve/puzzle/leeway.hpp"
#include "core/solve/search/exploration.hpp"

namespace moonbeam {

/// A win that the real game has confirmed.
struct Win {
    Arrangement arrangement;
    std::vector<Move> moves;
    Tick won_at = 0;
    Route route;
    std::vector<Leg> legs;  ///< Of the beams that serve a goal.
    std::vector<Leeway> leeways;
};

enum class SolveResult : std::uint8_t { solved, none_found, impossible };
constexpr std::string_view name_of(SolveResult result) {
    return result == SolveResult::solved       ? "solved"
           : result == SolveResult::impossible ? "impossible"
                                               : "none-found";
}

struct Solving {
    SolveResult result = SolveResult::none_found;
    std::optional<Win> win;
};

/// Searches the moves at tick 0 for a win.
Solving solve(const Puzzle& puzzle, Meter& meter);

Trials make_trials(const Puzzle& puzzle, const Effort& effort);
/// The arrangement as a win, if the game agrees.
std::optional<Win> confirmed(Trial& trial, Arrangement arrangement, Meter& meter);
/// The same, with idle moves put back and with as much room for error as can be had nearby.
std::optional<Win> polished(Trial& trial, const Arrangement& found, Meter& meter);

}  // namespace moonbeam
