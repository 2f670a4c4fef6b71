#pragma once

#include "core/solve/plays/playthrough.hpp"
#include "core/solve/puzzle/win.hpp"

namespace moonbeam {

/// Finds the leeways of a win, in aim and in time, by playing it again and again in the real game.
void measure_steps(const Puzzle& puzzle, Win& win, Meter& meter);

}  // namespace moonbeam
