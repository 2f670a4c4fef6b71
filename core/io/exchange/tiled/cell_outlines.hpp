#pragma once

#include <functional>
#include <vector>

#include "core/geometry/vec2.hpp"

namespace moonbeam {

/// Filled cells side by side, from the column `begin` up to but not including `end`.
struct CellRun {
    std::int32_t row = 0;
    std::int32_t begin = 0;
    std::int32_t end = 0;

    auto operator<=>(const CellRun&) const = default;
};

/// Merges cells into polygons that cover exactly them, in units of one cell. None has a hole or touches
/// itself, so a ring of cells is cut in two. The runs may come in any order, and may touch or overlap. Stops
/// when `take` returns false.
void merge_cells(std::vector<CellRun> runs, const std::function<bool(std::vector<Vec2>)>& take);

}  // namespace moonbeam
