#include "core/collision/pair_strategies.hpp"

#include "core/collision/circles_and_boxes.hpp"

namespace moonbeam {

PairSearch search_pairs(std::span<const Circle> circles, PairStrategy strategy) {
    PairSearch search;
    const auto test = [&](std::uint32_t first, std::uint32_t second) {
        search.tests.emplace_back(first, second);
        if (separation(circles[first], circles[second]).overlaps() && first < second)
            search.contacts.emplace_back(first, second);
    };
    if (strategy == PairStrategy::broad_phase) {
        for (const Circle& circle : circles)
            search.boxes.push_back(square_about(circle.centre, circle.radius));
        BroadPhase grid;
        for (const auto& [first, second] : grid.reset(search.boxes)) test(first, second);
        search.cell_size = grid.cell_size();
        std::ranges::sort(search.contacts);
        return search;
    }
    for (std::uint32_t first = 0; first < circles.size(); ++first) {
        for (std::uint32_t second = strategy == PairStrategy::each_once ? first + 1 : 0;
             second < circles.size(); ++second) {
            if (first != second || strategy == PairStrategy::all_ordered) test(first, second);
        }
    }
    return search;
}

}  // namespace moonbeam
