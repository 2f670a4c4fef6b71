#include "core/collision/ring_fault.hpp"

#include <limits>

#include "core/collision/overlap.hpp"
#include "core/collision/ring_probes.hpp"

namespace moonbeam {

std::optional<RingFault> find_ring_fault(const Outline& outline, std::size_t& tests_left) {
    using Cause = RingFault::Cause;
    if (const std::optional<RingCrossing> crossing = find_self_crossing(outline, tests_left))
        return RingFault{Cause::crosses, crossing->where, crossing->ring, crossing->earlier_ring};
    if (!outline.has_holes()) return std::nullopt;

    const Bounds frame = bounds_of(outline.points).grown(touch_distance);
    const double whole_area = std::abs(signed_area(outline.points));
    std::vector<RingProbes::Probe> inner_points;
    for (std::size_t ring = 1; ring < outline.ring_count(); ++ring) {
        const std::span<const Vec2> hole = outline.ring(ring);
        const std::optional<Vec2> inner = point_well_inside(hole);
        if (!inner) return RingFault{Cause::no_area, hole.empty() ? frame.centre() : hole.front(), ring};
        // By its area, a hole that surrounds the outline is told from one within it.
        if (!frame.contains(bounds_of(hole)) || std::abs(signed_area(hole)) >= whole_area)
            return RingFault{Cause::outside, *inner, ring};
        inner_points.push_back({*inner, ring});
    }
    RingProbes probes(std::move(inner_points));
    for (std::size_t ring = 0; ring < outline.ring_count(); ++ring) {
        for (const RingProbes::Probe& probe : probes.test(outline.ring(ring), tests_left)) {
            if (ring == 0 && !probe.is_within) return RingFault{Cause::outside, probe.at, probe.ring};
            if (ring != 0 && ring != probe.ring && probe.is_within)
                return RingFault{Cause::nested, probe.at, std::max(ring, probe.ring),
                                 std::min(ring, probe.ring)};
        }
    }
    return std::nullopt;
}

std::optional<RingFault> find_ring_fault(const Outline& outline) {
    std::size_t tests_left = std::numeric_limits<std::size_t>::max();
    return find_ring_fault(outline, tests_left);
}

}  // namespace moonbeam
