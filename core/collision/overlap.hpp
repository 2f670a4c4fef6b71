#pragma once

#include "core/geometry/outline.hpp"

namespace moonbeam {

/// Whether `piece` crosses `solid` or lies, even in part, inside it. Touching is neither.
bool intrudes(const Outline& piece, const Outline& solid);

/// A point where the outline crosses itself, if there is one. Each pair of edges tested takes one from
/// `tests_left`; if that reaches 0, the search was cut short.
std::optional<Vec2> find_self_crossing(const Outline& outline, std::size_t& tests_left);

}  // namespace moonbeam
