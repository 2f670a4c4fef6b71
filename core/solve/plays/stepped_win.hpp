#pragma once

#include "core/solve/puzzle/shortcuts.hpp"
#include "core/solve/puzzle/trial.hpp"

// Wins whose moves may come at any ticks. The real game decides all that is said of them.
namespace moonbeam {

/// The win that a stored solution makes, with its leeways. Steps are left out if it wins without them and
/// still sets off the same switches. Without a switch that latches or lingers, its last poses are tried
/// first.
std::optional<Win> win_of(Trial& trial, std::span<const Move> moves, Meter& meter);
/// The same without leeways, and without trying the last poses first.
std::optional<Win> thinned_win(Trial& trial, std::span<const Move> moves, Meter& meter);

/// The win that is left when the moves are boiled down. It has no leeways yet.
std::optional<Win> lean_win(Trial& trial, std::span<const Move> moves, Meter& meter);
/// Finishes a `lean_win`. Its route, its pieces and its steps stay as they are.
Win with_leeways(Trial& trial, Win win, Meter& meter);

/// Whether what was lit before the win can matter, so that its shortcuts are plays and not arrangements.
inline bool is_judged_in_steps(const Puzzle& puzzle, const Win& win) {
    return puzzle.remembers() || !win.steps.empty();
}

/// What makes a whole play a shortcut.
struct PlayShortcuts {
    PlayShortcuts(const Puzzle& puzzle, const Win& intended);

    bool includes(const Puzzle& puzzle, const Arrangement& footprint, const Route& route,
                  std::size_t steps) const {
        return steps < least_steps || wins.includes(puzzle, footprint, route);
    }
    bool includes(const Puzzle& puzzle, const Win& win) const {
        return includes(puzzle, footprint_of(puzzle, win), win.route, win.step_count());
    }

    WantedWins wins;
    std::size_t least_steps;  ///< 0 where the level says what it intends.
};

}  // namespace moonbeam
