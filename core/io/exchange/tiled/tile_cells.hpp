#pragma once

#include "core/io/exchange/import_log.hpp"
#include "core/io/exchange/tiled/tiled_object.hpp"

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

}  // namespace moonbeam
