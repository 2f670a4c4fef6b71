#pragma once

#include "core/light/tracer.hpp"

// One picture that stands for a level: nothing has moved yet, but the gates have answered their switches.
namespace moonbeam {

struct Still {
    Level level;
    Trace trace;
};

Still still_of(const Level& level, const TraceLimits& limits = {});

/// The same in place. `scene` and `trace` are those of `level`, before and afterwards. A gate that flickers
/// is left in one of its states.
void settle_gates(Level& level, Scene& scene, const TraceLimits& limits, Trace& trace);

}  // namespace moonbeam
