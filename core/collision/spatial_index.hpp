#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/arc.hpp"
#include "core/geometry/segment.hpp"

namespace moonbeam {

enum class Indexing {
    grid,
    avx2_grid,      ///< The same without AVX-512, so that a test can reach each sieve.
    portable_grid,  ///< The same without vector instructions.
    none,           ///< One cell holds everything: brute force, to check the grid against.
};

/// What the index takes. A curve goes in as several thick chords with the same item.
struct IndexedSegment {
    Segment segment;
    std::uint32_t item = 0;
    double thickness = 0;
};

/// Appends the thick chords that cover `arc`.
void add_chords(const Arc& arc, std::uint32_t item, std::vector<IndexedSegment>& segments);

/// Finds the segments near a ray or a place. It is a uniform grid whose crowded cells hold finer grids.
/// A segment is listed in every cell that it passes or comes close to, so whatever touches a point is in
/// that point's cell. Queries hand over one cell's items at a time; an item may come more than once.
class SpatialIndex {
public:
    using Items = std::span<const std::uint32_t>;

    SpatialIndex() = default;

    /// Segments with the same item must follow each other. Whatever lies outside `region` is left out.
    SpatialIndex(std::span<const IndexedSegment> segments, const Bounds& region,
                 Indexing indexing = Indexing::grid);

    class Walker;

    /// Everything that may touch `point`.
    Items items_at(Vec2 point) const;

    /// Calls `visit(cell bounds, items)` for each cell that overlaps `area`.
    template <class Visit>
    void visit_cells(const Bounds& area, const Visit& visit) const {
        if (!grids_.empty()) visit_grid(grids_.front(), area, visit);
    }

private:
    struct Grid {
        Bounds bounds;
        double cell_size = 1;
        double cells_per_unit = 1;
        int columns = 1;
        int rows = 1;
        std::size_t first_cell = 0;

        int column_of(double x) const { return slot((x - bounds.min.x) * cells_per_unit, columns); }
        int row_of(double y) const { return slot((y - bounds.min.y) * cells_per_unit, rows); }
        std::size_t cell_at(int column, int row) const {
            return first_cell + static_cast<std::size_t>(row * columns + column);
        }
        Bounds cell_bounds(int column, int row) const;
        static int slot(double position, int count) {
            return static_cast<int>(std::clamp(position, 0.0, count - 1.0));
        }
    };

    struct Cell {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t finer_grid = 0;  ///< 0 is the top grid, so it stands for none.
    };

    class Builder;

    Items items_of(const Cell& cell) const { return Items(items_).subspan(cell.first, cell.count); }

    static constexpr std::size_t deepest_grid = 5;

    template <class Visit>
    void visit_grid(const Grid& grid, const Bounds& area, const Visit& visit) const {
        if (!grid.bounds.overlaps(area)) return;
        for (int row = grid.row_of(area.min.y); row <= grid.row_of(area.max.y); ++row) {
            for (int column = grid.column_of(area.min.x); column <= grid.column_of(area.max.x); ++column) {
                const Cell& cell = cells_[grid.cell_at(column, row)];
                if (cell.finer_grid != 0) {
                    visit_grid(grids_[cell.finer_grid], area, visit);
                } else {
                    visit(grid.cell_bounds(column, row), items_of(cell));
                }
            }
        }
    }

    std::vector<Grid> grids_;
    std::vector<Cell> cells_;
    std::vector<std::uint32_t> items_;
    /// As the sieves take them. They read past a cell's end, so the items must not lie between these: read as
    /// floats they are denormal, which makes Intel's processors four times slower.
    std::vector<float> ends_;
    float sieve_margin_ = 0;
};

}  // namespace moonbeam
