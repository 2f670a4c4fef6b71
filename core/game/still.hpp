#pragma once

#include "core/game/switches.hpp"
#include "core/light/tracer.hpp"

// How gates answer their switches while nothing moves.
namespace moonbeam {

/// One picture that stands for a level: nothing has moved yet, but the gates have answered.
struct Still {
    Level level;
    Trace trace;
};

Still still_of(const Level& level, const TraceLimits& limits = {});

/// The same in place. `scene` and `trace` are those of `level`, before and afterwards. A gate that flickers
/// is left in one of its states.
void settle_gates(Level& level, Scene& scene, const TraceLimits& limits, Trace& trace);

/// Gates answer a tick late, so just after a move they still show the pieces as they were. This says whether
/// the pieces as they are now, left alone, would fill the houses and win again: either with the gates where
/// they are about to end up, or with gates that start from rest. Nothing moves meanwhile, and no switch runs
/// out. `scene` is that of `posed`.
bool would_win_again(const Level& authored, const Level& posed, const Scene& scene, const Switches& switches);

}  // namespace moonbeam
