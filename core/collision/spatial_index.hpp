#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/arc.hpp"
#include "core/geometry/segment.hpp"

namespace moonbeam {

enum class Indexing {
    grid,
    none,  ///< One cell holds everything: brute force, to check the grid against.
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

    /// Visits the cells along `ray`, nearest first, as far as `reach`. The visitor may lower `reach`.
    template <class Visit>
    void walk(const Ray& ray, const double& reach, const Visit& visit) const {
        if (!grids_.empty()) walk_grid(grids_.front(), ray, {0, reach}, reach, visit);
    }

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
        int columns = 1;
        int rows = 1;
        std::size_t first_cell = 0;

        int column_of(double x) const { return slot((x - bounds.min.x) / cell_size, columns); }
        int row_of(double y) const { return slot((y - bounds.min.y) / cell_size, rows); }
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

    template <class Visit>
    void walk_grid(const Grid& grid, const Ray& ray, Interval range, const double& reach,
                   const Visit& visit) const {
        range = clip_line(ray.origin, ray.direction, range, grid.bounds);
        if (range.empty()) return;
        const Vec2 entry = ray.at(range.from);
        int column = grid.column_of(entry.x);
        int row = grid.row_of(entry.y);
        const auto leaves_at = [&grid](int slot, double low, double origin, double rate) {
            return rate == 0 ? infinity
                             : (low + (slot + (rate > 0 ? 1 : 0)) * grid.cell_size - origin) / rate;
        };
        while (column >= 0 && column < grid.columns && row >= 0 && row < grid.rows) {
            const double leaves_column = leaves_at(column, grid.bounds.min.x, ray.origin.x, ray.direction.x);
            const double leaves_row = leaves_at(row, grid.bounds.min.y, ray.origin.y, ray.direction.y);
            const double leaves = std::min(leaves_column, leaves_row);
            const Cell& cell = cells_[grid.cell_at(column, row)];
            if (cell.finer_grid != 0) {
                walk_grid(grids_[cell.finer_grid], ray, range, reach, visit);
            } else {
                visit(items_of(cell));
            }
            if (leaves >= std::min(reach, range.to)) return;
            if (leaves_column < leaves_row) {
                column += ray.direction.x > 0 ? 1 : -1;
            } else {
                row += ray.direction.y > 0 ? 1 : -1;
            }
        }
    }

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
};

}  // namespace moonbeam
