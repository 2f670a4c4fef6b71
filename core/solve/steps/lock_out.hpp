#pragma once

#include "core/solve/effort.hpp"
#include "core/solve/puzzle/win.hpp"
#include "core/solve/steps/possibility.hpp"

namespace moonbeam {

/// Whether a player can get to where no moves win any more, leaving the time limit aside. `known` is any win.
Possibility find_lock_out(const Puzzle& puzzle, const Win& known, Meter& meter);

}  // namespace moonbeam
