#pragma once

#include "core/level/object.hpp"

namespace moonbeam {

inline constexpr std::size_t max_multiplied_glass = 2000;

/// In Ray Optics Simulation the indices of overlapping glass multiply; in a level the smallest piece counts.
/// This gives the same light by the second rule. It returns `glass` in the same order, each piece with the
/// product of all that hold it, and then a further piece for each place where two or more cross. Nothing if
/// that takes more than `max_multiplied_glass` pieces, or too much work.
std::optional<std::vector<Object>> with_indices_multiplied(std::vector<Object> glass);

}  // namespace moonbeam
