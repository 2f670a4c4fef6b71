#include "core/collision/spatial_index.hpp"

#include <numeric>

#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

// Far above both the touch distance and the rounding of the largest coordinates.
constexpr double cell_margin = 1e-4;
constexpr double smallest_cell = 1e-2;
constexpr std::size_t crowded_cell = 16;
constexpr int deepest_grid = 3;
// These two keep memory linear in the number of segments, however long or heaped they are.
constexpr double cells_crossed_per_segment = 6;
constexpr std::size_t listings_per_segment = 24;

}  // namespace

class SpatialIndex::Builder {
public:
    Builder(SpatialIndex& index, std::span<const IndexedSegment> segments)
        : index_(index), segments_(segments) {}

    Grid plan(Items members, const Bounds& region) const {
        Grid grid;
        double travel = 0;
        for (const std::uint32_t member : members) {
            const std::optional<Segment> part =
                clip(segments_[member].segment, region.grown(cell_margin + segments_[member].thickness));
            if (!part) continue;
            grid.bounds.add(bounds_of(*part).grown(segments_[member].thickness));
            travel += std::abs(part->b.x - part->a.x) + std::abs(part->b.y - part->a.y) +
                      8 * segments_[member].thickness;
        }
        if (grid.bounds.empty()) return grid;
        grid.bounds = grid.bounds.grown(cell_margin).clipped_to(region.grown(cell_margin));
        const Vec2 size = grid.bounds.size();
        const auto count = static_cast<double>(members.size());
        grid.cell_size = std::max({std::sqrt(size.x * size.y / count), std::max(size.x, size.y) / count,
                                   travel / (cells_crossed_per_segment * count), smallest_cell});
        grid.columns = std::max(1, static_cast<int>(std::ceil(size.x / grid.cell_size)));
        grid.rows = std::max(1, static_cast<int>(std::ceil(size.y / grid.cell_size)));
        return grid;
    }

    void add(Grid grid, Items members) {
        std::vector<Cell>& cells = index_.cells_;
        grid.first_cell = cells.size();
        cells.resize(grid.cell_at(0, grid.rows));
        for (const std::uint32_t member : members) {
            for_cells_of(grid, segments_[member], [&](std::size_t cell) { ++cells[cell].count; });
        }
        std::size_t listed = index_.items_.size();
        for (Cell& cell : std::span(cells).subspan(grid.first_cell)) {
            cell.first = static_cast<std::uint32_t>(listed);
            listed += cell.count;
            cell.count = 0;
        }
        index_.items_.resize(listed);
        for (const std::uint32_t member : members) {
            for_cells_of(grid, segments_[member], [&](std::size_t cell) {
                index_.items_[cells[cell].first + cells[cell].count++] = member;
            });
        }
        index_.grids_.push_back(grid);
    }

    void refine_crowded_cells(Grid grid, int depth) {
        if (depth == deepest_grid) return;
        for (int row = 0; row < grid.rows; ++row) {
            for (int column = 0; column < grid.columns; ++column) {
                const std::size_t cell = grid.cell_at(column, row);
                const Items items = index_.items_of(index_.cells_[cell]);
                if (items.size() <= crowded_cell) continue;
                if (index_.items_.size() > listings_per_segment * segments_.size()) return;
                const Grid finer = plan(items, grid.cell_bounds(column, row));
                if (finer.columns * finer.rows == 1) continue;
                index_.cells_[cell].finer_grid = static_cast<std::uint32_t>(index_.grids_.size());
                add(finer, std::vector(items.begin(), items.end()));  // Adding moves the items.
                refine_crowded_cells(index_.grids_.back(), depth + 1);
            }
        }
    }

private:
    template <class Visit>
    static void for_cells_of(const Grid& grid, const IndexedSegment& entry, const Visit& visit) {
        const double margin = cell_margin + entry.thickness;
        const Bounds whole = bounds_of(entry.segment).grown(margin);
        if (!whole.overlaps(grid.bounds)) return;
        const int first_row = grid.row_of(whole.min.y);
        const int last_row = grid.row_of(whole.max.y);
        for (int row = first_row; row <= last_row; ++row) {
            Bounds covered = whole;
            if (first_row != last_row) {
                const double top = grid.bounds.min.y + row * grid.cell_size;
                const Bounds strip{{grid.bounds.min.x, top}, {grid.bounds.max.x, top + grid.cell_size}};
                const std::optional<Segment> part = clip(entry.segment, strip.grown(margin));
                if (!part) continue;
                covered = bounds_of(*part).grown(margin);
            }
            const int last_column = grid.column_of(covered.max.x);
            for (int column = grid.column_of(covered.min.x); column <= last_column; ++column) {
                visit(grid.cell_at(column, row));
            }
        }
    }

    SpatialIndex& index_;
    std::span<const IndexedSegment> segments_;
};

SpatialIndex::SpatialIndex(std::span<const IndexedSegment> segments, const Bounds& region,
                           Indexing indexing) {
    std::vector<std::uint32_t> everything(segments.size());
    std::iota(everything.begin(), everything.end(), 0U);
    if (indexing == Indexing::none) {
        grids_.push_back({region.grown(1), length(region.grown(1).size())});
        cells_.push_back({0, static_cast<std::uint32_t>(everything.size()), 0});
        items_ = std::move(everything);
    } else {
        Builder builder(*this, segments);
        const Grid top = builder.plan(everything, region);
        if (top.bounds.empty()) return;
        builder.add(top, everything);
        builder.refine_crowded_cells(grids_.front(), 0);
    }
    // So far the cells list positions in `segments`.
    for (std::uint32_t& item : items_) item = segments[item].item;
    for (Cell& cell : cells_) {
        cell.count -= static_cast<std::uint32_t>(
            std::ranges::unique(std::span(items_).subspan(cell.first, cell.count)).size());
    }
}

Bounds SpatialIndex::Grid::cell_bounds(int column, int row) const {
    const Vec2 corner = bounds.min + Vec2{column * cell_size, row * cell_size};
    return Bounds{corner, corner + Vec2{cell_size, cell_size}}.clipped_to(bounds);
}

SpatialIndex::Items SpatialIndex::items_at(Vec2 point) const {
    for (std::size_t next = 0; next < grids_.size() && grids_[next].bounds.contains(point);) {
        const Grid& grid = grids_[next];
        const Cell& cell = cells_[grid.cell_at(grid.column_of(point.x), grid.row_of(point.y))];
        if (cell.finer_grid == 0) return items_of(cell);
        next = cell.finer_grid;
    }
    return {};
}

void add_chords(const Arc& arc, std::uint32_t item, std::vector<IndexedSegment>& segments) {
    constexpr double small_radius = 16;  // Covered well enough by its square.
    if (arc.radius <= small_radius) return segments.push_back({{arc.centre, arc.centre}, item, arc.radius});
    const double chords = std::ceil(arc.sweep_degrees / 22.5);
    const double bulge = arc.radius * (1 - direction_of(arc.sweep_degrees / chords / 2).x);
    Vec2 from = arc.start();
    for (int k = 1; k <= chords; ++k) {
        segments.push_back({{from, arc.at(k / chords)}, item, bulge});
        from = segments.back().segment.b;
    }
}

}  // namespace moonbeam
