#pragma once

#include <functional>
#include <vector>

#include "core/geometry/vec2.hpp"
#include "core/io/exchange/import_log.hpp"
#include "core/io/exchange/tiled/object.hpp"

// From the data of a tile layer to the outlines of its walls.
namespace moonbeam {

/// Over all the tile layers that are taken: as many as in 4,096 by 4,096.
inline constexpr std::int64_t max_tile_cells = 1 << 24;

/// A whole tile layer, or one chunk of an infinite one.
struct CellBlock {
    std::int32_t left = 0;
    std::int32_t top = 0;
    std::int32_t width = 0;
    std::vector<Gid> cells;  ///< Row by row.
};

/// Unpacks tile layers in any of Tiled's encodings.
class CellReader {
public:
    explicit CellReader(ImportLog& log) : log_(log) {}

    /// What is damaged is left out and noted.
    std::vector<CellBlock> read(const Data& layer);

private:
    std::optional<CellBlock> read_block(const Data& block, LooseReader& layer);

    ImportLog& log_;
    std::int64_t cells_read_ = 0;
};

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
