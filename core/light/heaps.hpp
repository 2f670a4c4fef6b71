#pragma once

#include <vector>

#include "core/light/surface.hpp"

// What a leg costs must follow from the level alone: the cells that it really walked through depend on the
// order of edits. A leg is slow only where very many surfaces of about one size lie on about one spot, since
// no grid can part those, and so that is what it is charged for.
namespace moonbeam {

struct Heap {
    Bounds bounds;
    std::size_t weight = 0;
};

/// No lighter crowd of surfaces is a heap.
inline constexpr std::size_t lightest_heap = 256;

/// A curve takes about this much longer to test.
inline std::size_t weight_of(const Surface& surface) {
    return surface.arc ? 8 : 1;
}

struct HeapSurvey {
    std::vector<Heap> heaps;
    std::size_t heaviest = 0;  ///< No crowd weighs more, whether or not it is a heap.
};

/// The order of the surfaces has no effect on the heaps.
HeapSurvey survey_heaps(std::span<const Surface* const> surfaces);

/// What any leg is charged.
inline constexpr std::size_t tests_of_a_leg = 10;
/// What the leg along `path` is charged on top of that.
std::size_t tests_among(std::span<const Heap> heaps, const Segment& path);

}  // namespace moonbeam
