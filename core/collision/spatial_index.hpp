#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/collision/sieve.hpp"
#include "core/geometry/arc.hpp"
#include "core/geometry/segment.hpp"

namespace moonbeam {

enum class Indexing {
    grid,
    portable_grid,  ///< The same without vector instructions, to check those against.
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

    /// Visits the cells along `ray`, nearest first, as far as `reach`. The visitor may lower `reach`.
    template <class Visit>
    void walk(const Ray& ray, const double& reach, const Visit& visit) const {
        if (!grids_.empty()) walk_cells(ray, reach, [&](const Cell& cell) { visit(items_of(cell)); });
    }

    /// The same walk, but `visit(item)` gets only the items that the sieve keeps, those of a curve always,
    /// and never `left_out`. Each cell and each of its items takes one from `tests_left`.
    template <class Sieve, class Visit>
    void sift(const Ray& ray, std::uint32_t left_out, const double& reach, std::int64_t& tests_left,
              const Visit& visit) const {
        if (grids_.empty()) return;
        const SieveRay coarse{static_cast<float>(ray.direction.x),
                              static_cast<float>(ray.direction.y),
                              static_cast<float>(cross(ray.direction, ray.origin)),
                              static_cast<float>(dot(ray.direction, ray.origin)),
                              sieve_margin_,
                              left_out};
        walk_cells(ray, reach, [&](const Cell& cell) {
            tests_left -= cell.count + 1;
            const std::uint32_t* items = &items_[cell.first];
            const float* ends = &ends_[std::size_t{4} * cell.first];
            for (std::uint32_t first = 0; first < cell.count; first += Sieve::width) {
                std::uint32_t kept =
                    Sieve::keep(coarse, items + first, ends + first, cell.count, static_cast<float>(reach)) &
                    ((1U << std::min(Sieve::width, cell.count - first)) - 1);
                for (; kept != 0; kept &= kept - 1)
                    visit(items[first + static_cast<std::uint32_t>(std::countr_zero(kept))]);
            }
        });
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

    /// Where a walk has got to in one grid.
    struct Walk {
        const Grid* grid;
        const Cell* cell;
        int columns_left;
        int rows_left;
        double next_column;
        double next_row;  ///< How far along the ray each begins.
    };

    /// False if the ray misses the grid.
    bool enter(const Grid& grid, const Ray& ray, Vec2 inverse, double reach, Walk& walk) const {
        Vec2 entry = ray.origin;
        if (!grid.bounds.contains(entry)) {
            const Interval inside = clip_line(ray.origin, ray.direction, {0, reach}, grid.bounds);
            if (inside.empty()) return false;
            entry = ray.at(inside.from);
        }
        const int column = grid.column_of(entry.x);
        const int row = grid.row_of(entry.y);
        const int right = static_cast<int>(inverse.x > 0);
        const int down = static_cast<int>(inverse.y > 0);
        walk = {&grid,
                &cells_[grid.cell_at(column, row)],
                column + right * (grid.columns - 1 - 2 * column),
                row + down * (grid.rows - 1 - 2 * row),
                ray.direction.x == 0
                    ? infinity
                    : (grid.bounds.min.x + (column + right) * grid.cell_size - ray.origin.x) * inverse.x,
                ray.direction.y == 0
                    ? infinity
                    : (grid.bounds.min.y + (row + down) * grid.cell_size - ray.origin.y) * inverse.y};
        return true;
    }

    // Without recursion, so that it can all be compiled into one loop with the visitor.
    template <class Visit>
    void walk_cells(const Ray& ray, const double& reach, const Visit& visit) const {
        const auto inverse_of = [](double rate) { return std::clamp(1 / rate, -1e200, 1e200); };
        const Vec2 inverse{inverse_of(ray.direction.x), inverse_of(ray.direction.y)};
        const std::ptrdiff_t right = 2 * static_cast<int>(inverse.x > 0) - 1;
        const std::ptrdiff_t down = 2 * static_cast<int>(inverse.y > 0) - 1;
        std::array<Walk, deepest_grid> outer;
        std::size_t depth = 0;
        Walk walk{};
        if (!enter(grids_.front(), ray, inverse, reach, walk)) return;
        while (true) {
            if (walk.cell->finer_grid == 0) {
                visit(*walk.cell);
            } else {
                outer[depth] = walk;
                if (enter(grids_[walk.cell->finer_grid], ray, inverse, reach, walk)) {
                    ++depth;
                    continue;
                }
            }
            while (true) {
                const bool across = walk.next_column < walk.next_row;
                const bool goes_on = std::min(walk.next_column, walk.next_row) < reach;
                walk.columns_left -= static_cast<int>(across);
                walk.rows_left -= static_cast<int>(!across);
                if (goes_on && (walk.columns_left | walk.rows_left) >= 0) {
                    walk.cell += across ? right : down * walk.grid->columns;
                    walk.next_column +=
                        static_cast<double>(across) * std::abs(inverse.x) * walk.grid->cell_size;
                    walk.next_row +=
                        static_cast<double>(!across) * std::abs(inverse.y) * walk.grid->cell_size;
                    break;
                }
                if (depth == 0) return;
                walk = outer[--depth];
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
    /// As the sieves take them. They read past a cell's end, so the items must not lie between these: read as
    /// floats they are denormal, which makes Intel's processors five times slower.
    std::vector<float> ends_;
    float sieve_margin_ = 0;
};

}  // namespace moonbeam
