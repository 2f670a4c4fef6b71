#include "core/light/heaps.hpp"

#include <bit>
#include <map>

#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

Bounds box_round(const Surface& surface) {
    if (!surface.arc) return bounds_of(surface.segment);
    return Bounds{surface.arc->centre, surface.arc->centre}.grown(surface.arc->radius);
}

// A square whose side is a power of two. A surface belongs to the smallest that is wider than it is, at its
// middle.
struct Spot {
    std::uint64_t exponent = 0;
    std::int64_t column = 0;
    std::int64_t row = 0;

    explicit Spot(const Bounds& box) {
        constexpr unsigned fraction_bits = 52;
        constexpr std::uint64_t exponent_of_one = 1023;
        constexpr double smallest_side = 1e-2;  // The index makes no finer cells.
        const double size = std::max(smallest_side, std::max(box.size().x, box.size().y));
        exponent = (std::bit_cast<std::uint64_t>(size) >> fraction_bits) + 1;
        const auto per_unit = std::bit_cast<double>((2 * exponent_of_one - exponent) << fraction_bits);
        column = static_cast<std::int64_t>(box.centre().x * per_unit);
        row = static_cast<std::int64_t>(box.centre().y * per_unit);
    }

    std::uint32_t hash() const {
        constexpr std::uint64_t golden = 0x9E3779B97F4A7C15U;
        const std::uint64_t place =
            static_cast<std::uint64_t>(column) * golden + static_cast<std::uint64_t>(row);
        return static_cast<std::uint32_t>(((place ^ place >> 29U) + (exponent << 20U)) * golden >> 32U);
    }
    auto operator<=>(const Spot&) const = default;
};

}  // namespace

HeapSurvey survey_heaps(std::span<const Surface* const> surfaces) {
    // Spots that share a tally only make it too high, so most levels need no closer look.
    std::vector<std::uint32_t> tallies(std::bit_ceil(surfaces.size()));
    const auto tally_of = [&](const Spot& spot) -> std::uint32_t& {
        return tallies[spot.hash() & (tallies.size() - 1)];
    };
    HeapSurvey survey;
    for (const Surface* surface : surfaces) {
        std::uint32_t& tally = tally_of(Spot(box_round(*surface)));
        tally += static_cast<std::uint32_t>(weight_of(*surface));
        survey.heaviest = std::max<std::size_t>(survey.heaviest, tally);
    }
    if (survey.heaviest < lightest_heap) return survey;
    stop_if_asked();
    std::map<Spot, Heap> crowds;
    for (const Surface* surface : surfaces) {
        const Bounds box = box_round(*surface);
        if (const Spot spot(box); tally_of(spot) >= lightest_heap) {
            Heap& crowd = crowds[spot];
            crowd.bounds.add(box.grown(touch_distance));
            crowd.weight += weight_of(*surface);
        }
    }
    for (const auto& [spot, crowd] : crowds) {
        if (crowd.weight >= lightest_heap) survey.heaps.push_back(crowd);
    }
    return survey;
}

std::size_t tests_among(std::span<const Heap> heaps, const Segment& path) {
    constexpr std::size_t weight_per_test = 4;
    std::size_t weight = heaps.size();
    for (const Heap& heap : heaps) {
        if (bounds_of(path).overlaps(heap.bounds) &&
            !clip_line(path.a, path.b - path.a, {0, 1}, heap.bounds).empty())
            weight += heap.weight;
    }
    return weight / weight_per_test;
}

}  // namespace moonbeam
