#pragma once

#include "core/solve/prove/boards/case_walk.hpp"
#include "core/solve/prove/lanes.hpp"

namespace moonbeam {

/// Plays the case that `walk` has come to, whose light may win. It adds a wanted win or a doubt, if it has
/// one.
void play_case(const Board& board, const WantedWins& wanted, const CaseWalk& walk, Trial& trial, Meter& meter,
               LaneFindings& findings);

}  // namespace moonbeam
