#pragma once

#include "core/light/cast.hpp"
#include "core/light/scene.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

/// Calls `visit(index)`, perhaps more than once, for each checkpoint that `leg` passes.
template <class Visit>
void visit_checkpoints_on(const Scene& scene, const Leg& leg, const Visit& visit) {
    const double length = distance(leg.from, leg.to) + touch_distance;
    const Ray ray{leg.from, leg.direction};
    scene.walk(ray, length, [&](const Surface& surface) {
        if (surface.front != Material::sensor) return;
        const Approach result = approach(ray, surface);
        if (result.verdict == Verdict::hit && result.distance <= length) visit(surface.object);
    });
}

}  // namespace moonbeam
