#pragma once

#include "core/solve/puzzle/puzzle.hpp"

// Levels without any memory, each of which puts one question about a puzzle in several steps. Their objects
// keep their numbers.
namespace moonbeam {

/// In a set of goals, this stands for all houses. The other bits are switches.
inline constexpr SwitchSet the_houses = SwitchSet{1} << 63U;

/// What these switches tell the gates, if just they are on.
Signals signals_of(const Puzzle& puzzle, SwitchSet on);

/// The `held` switches no longer work any gate. The gates act as if those in `on` were on for good, and the
/// others off.
Level with_switches_held(const Puzzle& puzzle, SwitchSet held, SwitchSet on);

/// A level that is won as soon as one tick's light is on all of `goals`, while just the switches in `on` are
/// on. With the houses, all else that a win needs counts too.
Level asking_for(const Puzzle& puzzle, SwitchSet goals, SwitchSet on);

/// A level that is won by every arrangement that lights each of `goals` at some time, however the gates
/// stand. Nothing if the puzzle has none such.
std::optional<Level> asking_at_any_time_for(const Puzzle& puzzle, SwitchSet goals);

/// Takes the player's rights from these pieces of the puzzle.
void freeze(Level& level, const Puzzle& puzzle, std::span<const std::size_t> pieces);

}  // namespace moonbeam
