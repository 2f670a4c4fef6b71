#pragma once

#include "core/collision/broad_phase.hpp"
#include "core/collision/contact.hpp"

namespace moonbeam {

enum class PairStrategy : std::uint8_t { all_ordered, without_self, each_once, broad_phase };

/// What one way of finding the overlapping circles did.
struct PairSearch {
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    std::vector<Pair> tests;
    std::vector<Pair> contacts;  ///< Sorted, each once, with the lower index first.
    std::vector<Bounds> boxes;
    double cell_size = 0;  ///< These two only for the broad phase.
};

PairSearch search_pairs(std::span<const Circle> circles, PairStrategy strategy);

}  // namespace moonbeam
