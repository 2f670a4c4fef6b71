#pragma once

#include <algorithm>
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

/// In rising order, and without repeats.
inline Indices sorted_once(Indices indices) {
    if (!std::ranges::is_sorted(indices)) std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    return indices;
}

template <class Test>
Indices indices_where(const ObjectList& objects, const Test& test) {
    Indices found;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (test(objects[i])) found.push_back(i);
    }
    return found;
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
