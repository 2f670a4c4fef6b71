#pragma once

#include "core/collision/collider.hpp"
#include "core/level/level.hpp"

namespace moonbeam {

/// Which closed solids of a level overlap by more than touching. Indices are into the level's objects.
struct Overlaps {
    struct Pair {
        std::size_t first = 0;
        std::size_t second = 0;
        Separation separation;
    };
    struct Invalid {
        std::size_t object = 0;
        PolygonFault fault;
    };

    std::vector<Pair> pairs;       ///< In file order, with `first` before `second`.
    std::vector<Invalid> invalid;  ///< These get no verdict.
};

inline constexpr std::size_t max_overlap_looks = 10'000'000;

/// Nothing if more than `max_overlap_looks` pairs of shapes lie close together.
std::optional<Overlaps> find_overlaps(const Level& level);

}  // namespace moonbeam
