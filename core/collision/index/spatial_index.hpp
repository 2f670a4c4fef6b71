#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/collision/index/sieve.hpp"
#include "core/geometry/arc.hpp"
#include "core/geometry/segment.hpp"

namespace moonbeam {

enum class Indexing {
    grid,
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

    /// What `ray` may touch first, other than `left_out`. It needs `index_for_rays`.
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

/// Goes through the cells along a ray, nearest first. `reach` may be lowered between steps.
class SpatialIndex::Walker {
public:
    /// False if there is no cell to go to; the same for `advance`.
    bool start(const SpatialIndex& index, const Ray& ray, double reach) {
        return !index.grids_.empty() && start(index, index.grids_.front(), ray, reach);
    }

    bool start(const SpatialIndex& index, const Grid& outermost, const Ray& ray, double reach) {
        const auto inverse_of = [](double rate) { return std::clamp(1 / rate, -1e200, 1e200); };
        index_ = &index;
        ray_ = ray;
        inverse_ = {inverse_of(ray.direction.x), inverse_of(ray.direction.y)};
        depth_ = 0;
        if (!enter(outermost, reach, infinity)) return false;
        return place_.cell->finer_grid == 0 || change_grid(true, reach);
    }

    bool advance(double reach) {
        const bool moved = step(reach);
        if ((depth_ | place_.cell->finer_grid) == 0) return moved;
        return change_grid(moved, reach);
    }

    Items items() const { return index_->items_of(*place_.cell); }

    /// How far along the ray the present cell ends.
    double cell_end() const { return std::min(std::min(place_.next[0], place_.next[1]), place_.grid_end); }
    const Grid& grid() const { return *place_.grid; }
    const Cell& cell() const { return *place_.cell; }

private:
    /// Where the walk has got to in one grid. Each pair is for columns and for rows, so that a step picks one
    /// by its index and needs no branch.
    struct Place {
        const Cell* cell;
        std::array<double, 2> next;  ///< How far along the ray the next one begins.
        std::array<double, 2> spacing;
        std::array<int, 2> left;
        std::array<int, 2> stride;
        const Grid* grid;
        double grid_end;  ///< Where the ray leaves the cell that holds this grid.
    };

    bool enter(const Grid& grid, double reach, double grid_end) {
        Vec2 entry = ray_.origin;
        if (!grid.bounds.contains(entry)) {
            const Interval inside = clip_line(ray_.origin, ray_.direction, {0, reach}, grid.bounds);
            if (inside.empty()) return false;
            entry = ray_.at(inside.from);
        }
        const int column = grid.column_of(entry.x);
        const int row = grid.row_of(entry.y);
        const int right = static_cast<int>(inverse_.x > 0);
        const int down = static_cast<int>(inverse_.y > 0);
        place_ = {&index_->cells_[grid.cell_at(column, row)],
                  {ray_.direction.x == 0
                       ? infinity
                       : (grid.bounds.min.x + (column + right) * grid.cell_size - ray_.origin.x) * inverse_.x,
                   ray_.direction.y == 0
                       ? infinity
                       : (grid.bounds.min.y + (row + down) * grid.cell_size - ray_.origin.y) * inverse_.y},
                  {std::abs(inverse_.x) * grid.cell_size, std::abs(inverse_.y) * grid.cell_size},
                  {column + right * (grid.columns - 1 - 2 * column), row + down * (grid.rows - 1 - 2 * row)},
                  {2 * right - 1, (2 * down - 1) * grid.columns},
                  &grid,
                  grid_end};
        return true;
    }

    bool step(double reach) {
        const auto axis = static_cast<std::size_t>(place_.next[1] <= place_.next[0]);
        const int moves =
            static_cast<int>(place_.next[axis] < reach) & static_cast<int>(place_.left[axis] > 0);
        const int stride = place_.stride[axis] & -moves;
        place_.cell += stride;
        place_.next[axis] += place_.spacing[axis];
        --place_.left[axis];
        return moves != 0;
    }

    // Goes down into finer grids, and back up out of those that are done.
    bool change_grid(bool moved, double reach) {
        for (;; moved = step(reach)) {
            for (; moved && place_.cell->finer_grid != 0; ++depth_) {
                outer_[depth_] = place_;
                moved = enter(index_->grids_[place_.cell->finer_grid], reach, cell_end());
            }
            if (moved || depth_ == 0) return moved;
            place_ = outer_[--depth_];
        }
    }

    const SpatialIndex* index_;
    Ray ray_;
    Vec2 inverse_;
    Place place_;
    std::size_t depth_;
    std::array<Place, deepest_grid> outer_;
};

template <class Lanes>
[[gnu::always_inline]] inline Sifted SpatialIndex::sift_grid(const Grid& outermost, const Ray& ray,
                                                             std::uint32_t left_out) const {
    Walker walker;
    const Grid* grid = nullptr;
    SieveRay coarse;
    for (bool more = walker.start(*this, outermost, ray, infinity); more; more = walker.advance(infinity)) {
        if (walker.cell().blocks == 0) continue;
        if (grid != &walker.grid()) coarse = (grid = &walker.grid())->sieve_ray(ray, left_out);
        Sifted found = Sieve<Lanes>::sift(coarse, blocks_of(walker.cell()));
        const double end = walker.cell_end();
        if (!(found.first <= std::min<double>(end, std::numeric_limits<float>::max()))) continue;
        // Nothing is known of what lies beyond this cell. The factor undoes any rounding up.
        found.second =
            std::min(found.second, static_cast<float>(end) * (1 - std::numeric_limits<float>::epsilon()));
        return found;
    }
    return {};
}

template <class Lanes>
[[gnu::always_inline]] inline Sifted SpatialIndex::sift(const Ray& ray, std::uint32_t left_out) const {
    if (clusters_.size() == 1 && outside_clusters_.blocks == 0)
        return sift_grid<Lanes>(grids_[clusters_.front()], ray, left_out);
    Sifted found;
    if (outside_clusters_.blocks > 0)
        found = Sieve<Lanes>::sift(grids_.front().sieve_ray(ray, left_out), blocks_of(outside_clusters_));
    for (const std::uint32_t cluster : clusters_) {
        const Sifted more = sift_grid<Lanes>(grids_[cluster], ray, left_out);
        const float beaten = more.item == found.item ? Sifted{}.first : std::max(found.first, more.first);
        found = {more.first < found.first ? more.item : found.item, std::min(found.first, more.first),
                 std::min(beaten, std::min(found.second, more.second))};
    }
    return found;
}

}  // namespace moonbeam
