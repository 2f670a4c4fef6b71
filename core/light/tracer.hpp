#pragma once

#include "core/light/beam_tree.hpp"
#include "core/light/scene.hpp"
#include "core/light/trace.hpp"
#include "core/system/parallel.hpp"

namespace moonbeam {

/// A beam that runs into any of these ends as `limit`.
struct TraceLimits {
    std::size_t bounces_per_light = 10'000;
    /// For all lights together. Half of each is split evenly between the lights, so that none is starved;
    /// they draw on the other half in the order of their ids.
    std::size_t total_bounces = 1'000'000;
    std::size_t total_tests = 50'000'000;
    std::size_t total_fan_beams = 200'000;
    std::size_t threads = core_count();  ///< Used where there are many lights; the result is the same.
};

Trace trace_light(const Scene& scene, const TraceLimits& limits = {});
/// The same, reusing the memory of `trace`.
void trace_light(const Scene& scene, const TraceLimits& limits, Trace& trace);
/// The same, reusing the tracer's own memory too.
void trace_light(const Scene& scene, const TraceLimits& limits, TracingRoom& room, Trace& trace);

/// A light with no more legs than this runs into none of the game's limits, wherever the level's objects are
/// and whatever the other lights use up.
std::size_t legs_always_traced(const Level& level);

inline Trace trace_light(const Level& level, const TraceLimits& limits = {}) {
    return trace_light(Scene(level), limits);
}

}  // namespace moonbeam
