#pragma once

#include "core/light/scene.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

/// Appends the legs from `ray` on for as long as each is plain: one straight surface is hit squarely, well
/// away from all else, or the level's edge is. It stops after a leg that is no reflection, after `most` legs,
/// and after one that leads back to `loop_start`. `cast_leg` would give the same bits, and takes over where
/// this stops. `last` is the straight surface that the beam hit last, or null, both before and after. Gives
/// how many legs it added.
std::size_t cast_plain_legs(const Scene& scene, const Ray& ray, Color color, std::size_t most,
                            Vec2 loop_start, const Surface*& last, std::vector<Leg>& legs);

}  // namespace moonbeam
