#pragma once

#include "core/game/still.hpp"

// The moment that stands for a level as solved.
namespace moonbeam {

/// 0 if there is no stored solution, or it needs no waiting between its moves.
Tick last_step_tick(const Level& level);

/// Where the stored solution has had its effect, whether or not it wins: after its last step, once the gates
/// have answered.
Tick tick_after_solution(const Level& level);
/// The tick of the stored solution's win, or else the one above. In a level in which nothing changes by
/// itself, the last step's tick looks the same, and is given instead.
Tick solved_tick(const Level& level);

/// The level at a tick of its stored solution, with its motion, its gates and its bodies as they are then.
Still still_of_solution(const Level& level, Tick tick, const TraceLimits& limits = {});
inline Still solved_still(const Level& level, const TraceLimits& limits = {}) {
    return still_of_solution(level, solved_tick(level), limits);
}

}  // namespace moonbeam
