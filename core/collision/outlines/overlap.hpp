#pragma once

#include "core/geometry/outline.hpp"

namespace moonbeam {

/// Whether `piece` crosses `solid` or lies, even in part, inside it. Touching is neither.
bool intrudes(const Outline& piece, const Outline& solid);

struct RingCrossing {
    Vec2 where;
    std::size_t ring = 0;
    std::size_t earlier_ring = 0;  ///< The same, if it crosses itself.
};

/// A place where an outline crosses itself, or where two of its rings cross or run along each other. They may
/// touch at points. Each pair of edges tested takes one from `tests_left`; if that reaches 0, the search was
/// cut short.
std::optional<RingCrossing> find_self_crossing(const Outline& outline, std::size_t& tests_left);

}  // namespace moonbeam
