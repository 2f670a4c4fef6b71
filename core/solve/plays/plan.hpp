#pragma once

#include "core/solve/plays/playthrough.hpp"

namespace moonbeam {

/// One step of a play that has not been tried in the real game yet.
struct PlannedStep {
    Arrangement arrangement;  ///< With the switches that should be on when it comes.
    Tick not_before = 0;
};
using Plan = std::vector<PlannedStep>;

/// Finds ticks for the steps with which the real game is won, from where `play` is. The steps come early,
/// but where something moves, the last one comes well within its window.
std::optional<Steps> winning_ticks_for(const Plan& plan, const Playthrough& play, Meter& meter);

/// Makes each step once the switches are as it expects. Gives the steps, unless one is refused.
std::optional<Steps> play_plan(const Plan& plan, Playthrough& play, Meter& meter);

/// Runs on until the switches are as `next` expects, or no longer than that could take.
void wait_for(const PlannedStep& next, Playthrough& play, Meter& meter);

}  // namespace moonbeam
