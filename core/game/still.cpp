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
    std::vector<Signals> seen{Signals{}};
    Switches switches;
    std::size_t legs_traced = 0;
    for (Tick round = 0; round < gate_settling_ticks; ++round) {
        switches.follow(level, trace);
        if (std::ranges::count(seen, switches.signals()) > 0) return;
        seen.push_back(switches.signals());
        if (legs_traced >= limits.total_bounces) {
            trace.cut_short = true;
            return;
        }
        level = posed_with(unworked, 0, switches.signals());
        scene.update(level);
        trace_light(scene, limits, trace);
        legs_traced += trace.legs.size();
    }
}

}  // namespace moonbeam
