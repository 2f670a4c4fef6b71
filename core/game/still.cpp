#include "core/game/still.hpp"

#include "core/game/game.hpp"

namespace moonbeam {

Still still_of(const Level& level, const TraceLimits& limits) {
    Scene scene(level);
    Still still{level, trace_light(scene, limits)};
    settle_gates(still.level, scene, limits, still.trace);
    return still;
}

void settle_gates(Level& level, Scene& scene, const TraceLimits& limits, Trace& trace) {
    if (!has_gates(level)) return;
    const Level unworked = level;
    std::set<Channels> seen{Channels{}};
    std::size_t legs_traced = 0;
    for (Tick round = 0; round < gate_settling_ticks; ++round) {
        const Channels worked = lit_channels(level, trace);
        if (!seen.insert(worked).second) return;
        if (legs_traced >= limits.total_bounces) {
            trace.cut_short = true;
            return;
        }
        level = posed_at(unworked, 0, worked);
        scene.update(level);
        trace_light(scene, limits, trace);
        legs_traced += trace.legs.size();
    }
}

}  // namespace moonbeam
