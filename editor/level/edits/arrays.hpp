#pragma once

#include "editor/level/edits/indices.hpp"

// Many copies of a selection at once. They go to the end of the list, with their moves of the solution.
namespace moonbeam::editor {

/// The most objects that one array adds.
inline constexpr std::size_t max_array_objects = 5000;

// `count` includes the original.
void add_row(Level& level, const Indices& indices, std::size_t count, Vec2 step);
/// A `sweep` of less than a whole turn has a copy at each of its ends.
void add_ring(Level& level, const Indices& indices, std::size_t count, Vec2 centre, double sweep,
              bool turns_each);

}  // namespace moonbeam::editor
