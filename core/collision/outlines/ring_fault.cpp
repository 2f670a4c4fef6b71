#include "core/collision/outlines/ring_fault.hpp"
#include "core/system/supervision.hpp"

#include <limits>

#include "core/collision/outlines/overlap.hpp"

namespace moonbeam {
namespace {

// Of the runs between sorted `ends`, of which every `stride`th counts.
std::optional<double> middle_of_widest(std::vector<double> ends, std::size_t stride) {
    std::ranges::sort(ends);
    std::optional<double> middle;
    double widest = 2 * touch_distance;
    for (std::size_t i = 0; i + 1 < ends.size(); i += stride) {
        if (ends[i + 1] - ends[i] <= widest) continue;
        widest = ends[i + 1] - ends[i];
        middle = ends[i] + widest / 2;
    }
    return middle;
}

double height_of_probe(const RingProbes::Probe& probe) {
    return probe.at.y;
}

}  // namespace

std::optional<Vec2> point_well_inside(std::span<const Vec2> ring) {
    std::vector<double> heights;
    heights.reserve(ring.size());
    for (const Vec2 corner : ring) heights.push_back(corner.y);
    const std::optional<double> y = middle_of_widest(std::move(heights), 1);
    if (!y) return std::nullopt;
    std::vector<double> crossings;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (const std::optional<double> x = x_at_height({ring[i], ring[(i + 1) % ring.size()]}, *y))
            crossings.push_back(*x);
    }
    const std::optional<double> x = middle_of_widest(std::move(crossings), 2);
    return x ? std::optional(Vec2{*x, *y}) : std::nullopt;
}

RingProbes::RingProbes(std::vector<Probe> probes) : probes_(std::move(probes)) {
    std::ranges::stable_sort(probes_, {}, height_of_probe);
}

std::span<const RingProbes::Probe> RingProbes::test(std::span<const Vec2> ring, std::size_t& tests_left) {
    const Bounds bounds = bounds_of(ring);
    const std::span<Probe> level = between(bounds.min.y, bounds.max.y);
    for (Probe& probe : level) probe.is_within = false;
    for (std::size_t i = 0; i < ring.size() && tests_left > 0; ++i) {
        stop_if_asked();
        const Vec2 a = ring[i];
        const Vec2 b = ring[(i + 1) % ring.size()];
        const std::span<Probe> passed = between(std::min(a.y, b.y), std::max(a.y, b.y));
        tests_left -= std::min(tests_left, passed.size());
        for (Probe& probe : passed) {
            if (bounds.contains(probe.at) && probe.at.x < x_at_height({a, b}, probe.at.y))
                probe.is_within = !probe.is_within;
        }
    }
    return tests_left > 0 ? level : std::span<Probe>();
}

std::span<RingProbes::Probe> RingProbes::between(double top, double bottom) {
    const auto first = std::ranges::lower_bound(probes_, top, {}, height_of_probe);
    const auto last = std::ranges::upper_bound(probes_, bottom, {}, height_of_probe);
    return {probes_.data() + (first - probes_.begin()), static_cast<std::size_t>(last - first)};
}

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
