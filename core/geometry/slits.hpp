#pragma once

#include "core/geometry/outline.hpp"

// A polygon has no holes. One that goes round a cave is opened by a slit, which is too thin to see and has a
// bend, so that no light gets through it.
namespace moonbeam {

inline constexpr double slit_width = 0.004;
inline constexpr double slit_bend = 0.05;

/// The pairs of edges that face each other across a slit, by their numbers.
std::vector<std::pair<std::size_t, std::size_t>> slit_edges(const Outline& outline);

}  // namespace moonbeam
