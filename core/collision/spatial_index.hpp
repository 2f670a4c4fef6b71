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
    avx2_grid,      ///< The same, since nothing wider than AVX2 is used.
    portable_grid,  ///< The same without AVX2, so that a test can reach the sieve of other processors.
    none,           ///< One cell holds everything: brute force, to check the grid against.
};

/// What the index takes. A curve goes in as several thick chords with the same item.
struct IndexedSegment {
    Segment segment;
    std::uint32_t item = 0;
    double thickness = 0;
    bool stops_rays = true;  ///< If not, `sift` passes over it.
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
    SpatialIndex(std::span<const IndexedSegment> segments, const Bounds& region);

    /// Starts afresh, with the larger cells that suit `sift`. The items must count up from 0. With few of
    /// them there is one cell, and the memory is reused.
    void index_for_rays(std::span<const IndexedSegment> segments, const Bounds& region, Indexing indexing);

    class Walker;

    /// For rays, this many items get no grid.
    static constexpr std::size_t most_in_one_cell = 112;
    bool has_one_cell() const { return cells_.size() == 1; }
    /// Cell after cell.
    Items all_items() const { return items_; }

    /// What `ray` may touch first, other than `left_out`. It needs `index_for_rays` and `index_walker.hpp`.
    template <class Lanes>
    Sifted sift(const Ray& ray, std::uint32_t left_out) const;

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
        Vec2 centre;        ///< The sieve counts from here, where floats are finest.
        double extent = 0;  ///< How far its segments reach from there, with x and y added.

        SieveRay sieve_ray(const Ray& ray, std::uint32_t left_out) const {
            // The sieve's roundings add up to less than this share of the largest number in them.
            constexpr double rounding = 8 * std::numeric_limits<float>::epsilon();
            const Vec2 from = ray.origin - centre;
            return {static_cast<float>(from.x),
                    static_cast<float>(from.y),
                    static_cast<float>(ray.direction.x),
                    static_cast<float>(ray.direction.y),
                    static_cast<float>((4 * touch_distance + rounding * extent) +
                                       rounding * (std::abs(from.x) + std::abs(from.y))),
                    left_out};
        }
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
        std::uint32_t first_block = 0;
        std::uint32_t blocks = 0;
    };

    class Builder;

    template <class Lanes>
    Sifted sift_grid(const Grid& outermost, const Ray& ray, std::uint32_t left_out) const;

    Items items_of(const Cell& cell) const { return Items(items_).subspan(cell.first, cell.count); }
    std::span<const SieveBlock> blocks_of(const Cell& cell) const {
        return {blocks_.data() + cell.first_block, cell.blocks};
    }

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
    std::vector<SieveBlock> blocks_;
    /// A ray sifts these items at once, and walks these grids. Usually that is all items or the top grid.
    /// Where all but a few items are in a few clusters, it is those few items and the clusters' own grids.
    Cell outside_clusters_;
    std::vector<std::uint32_t> clusters_;
};

}  // namespace moonbeam
