#pragma once

#include <numeric>

#include "core/level/level.hpp"

namespace moonbeam::editor {

/// Positions in a level's object list.
using Indices = std::vector<std::size_t>;

inline Indices index_range(std::size_t first, std::size_t end) {
    Indices indices(end - first);
    std::iota(indices.begin(), indices.end(), first);
    return indices;
}

template <class Change>
void edit_each(Level& level, const Indices& indices, const Change& change) {
    for (const std::size_t index : indices) level.objects.edit(index, change);
}

inline Bounds bounds_of(const Level& level, const Indices& indices) {
    Bounds bounds;
    for (const std::size_t index : indices) bounds.add(bounds_of(level.objects[index]));
    return bounds;
}

}  // namespace moonbeam::editor
