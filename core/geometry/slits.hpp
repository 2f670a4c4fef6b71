#pragma once

#include "core/geometry/outline.hpp"

// Stored levels of release 0.1 have no holes. There, a cave is joined to the outside by a slit, which is too
// thin to see and has a bend, so that no light gets through it.
namespace moonbeam {

inline constexpr double slit_width = 0.004;

/// The pairs of edges that face each other across a slit, by their numbers.
std::vector<std::pair<std::size_t, std::size_t>> slit_edges(const Outline& outline);

}  // namespace moonbeam
