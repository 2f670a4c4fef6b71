#include "core/collision/ring_probes.hpp"

#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Where an edge passes the height `y`. Of its two ends, only the upper one counts as on it.
std::optional<double> x_at_height(Vec2 a, Vec2 b, double y) {
    if ((a.y > y) == (b.y > y)) return std::nullopt;
    return lerp(a, b, (y - a.y) / (b.y - a.y)).x;
}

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
        if (const std::optional<double> x = x_at_height(ring[i], ring[(i + 1) % ring.size()], *y))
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
            if (bounds.contains(probe.at) && probe.at.x < x_at_height(a, b, probe.at.y))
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

}  // namespace moonbeam
