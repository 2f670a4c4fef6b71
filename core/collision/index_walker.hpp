#pragma once

#include "core/collision/sieve.hpp"
#include "core/collision/spatial_index.hpp"

namespace moonbeam {

/// Goes through the cells along a ray, nearest first. `reach` may be lowered between steps.
class SpatialIndex::Walker {
public:
    /// False if there is no cell to go to; the same for `advance`.
    bool start(const SpatialIndex& index, const Ray& ray, double reach) {
        const auto inverse_of = [](double rate) { return std::clamp(1 / rate, -1e200, 1e200); };
        index_ = &index;
        ray_ = ray;
        inverse_ = {inverse_of(ray.direction.x), inverse_of(ray.direction.y)};
        depth_ = 0;
        if (index.grids_.empty() || !enter(index.grids_.front(), reach)) return false;
        return place_.cell->finer_grid == 0 || change_grid(true, reach);
    }

    bool advance(double reach) {
        const bool moved = step(reach);
        if ((depth_ | place_.cell->finer_grid) == 0) return moved;
        return change_grid(moved, reach);
    }

    Items items() const { return index_->items_of(*place_.cell); }

    SieveRay sieve_ray(std::uint32_t left_out) const {
        return {static_cast<float>(ray_.direction.x),
                static_cast<float>(ray_.direction.y),
                static_cast<float>(cross(ray_.direction, ray_.origin)),
                static_cast<float>(dot(ray_.direction, ray_.origin)),
                index_->sieve_margin_,
                left_out};
    }

    /// One bit for each of the next `Sieve::width` items from `first` on that the ray may touch. A curve
    /// always passes.
    template <class Sieve>
    std::uint32_t sift(const SieveRay& ray, std::uint32_t first, double reach) const {
        const Cell& cell = *place_.cell;
        return Sieve::keep(ray, &index_->items_[cell.first + first],
                           &index_->ends_[std::size_t{4} * cell.first + first], cell.count,
                           static_cast<float>(reach)) &
               ((1U << std::min(Sieve::width, cell.count - first)) - 1);
    }

private:
    /// Where the walk has got to in one grid. Each pair is for columns and for rows, so that a step picks one
    /// by its index and needs no branch.
    struct Place {
        const Cell* cell;
        std::array<double, 2> next;  ///< How far along the ray the next one begins.
        std::array<double, 2> spacing;
        std::array<int, 2> left;
        std::array<int, 2> stride;
    };

    bool enter(const Grid& grid, double reach) {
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
                  {2 * right - 1, (2 * down - 1) * grid.columns}};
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
                moved = enter(index_->grids_[place_.cell->finer_grid], reach);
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

/// Calls `visit(item)` for what the sieve keeps along `ray`, and never for `left_out`. Gives how many cells
/// and items there were.
template <class Sieve, class Visit>
std::size_t sift_index(const SpatialIndex& index, const Ray& ray, std::uint32_t left_out, const double& reach,
                       const Visit& visit) {
    SpatialIndex::Walker walker;
    if (!walker.start(index, ray, reach)) return 0;
    const SieveRay coarse = walker.sieve_ray(left_out);
    std::size_t tests = 0;
    do {
        const SpatialIndex::Items items = walker.items();
        tests += items.size() + 1;
        std::uint32_t first = 0;
        do {
            for (std::uint32_t kept = walker.sift<Sieve>(coarse, first, reach); kept != 0; kept &= kept - 1)
                visit(items[first + static_cast<std::uint32_t>(std::countr_zero(kept))]);
            first += Sieve::width;
        } while (first < items.size());
    } while (walker.advance(reach));
    return tests;
}

}  // namespace moonbeam
