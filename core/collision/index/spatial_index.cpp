#include "core/collision/index/spatial_index.hpp"

#include <numeric>
#include <utility>

#include "core/geometry/angle.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Far above both the touch distance and the rounding of the largest coordinates.
constexpr double cell_margin = 1e-4;
constexpr double smallest_cell = 1e-2;
// These two keep memory linear in the number of segments, however long or heaped they are.
constexpr double cells_crossed_per_segment = 4;
constexpr std::size_t listings_per_segment = 12;

void stop_now_and_then(std::size_t step) {
    constexpr std::size_t steps_between_stops = 1024;
    if (step % steps_between_stops == steps_between_stops - 1) stop_if_asked();
}

}  // namespace

class SpatialIndex::Builder {
public:
    /// How many segments a cell is meant for, and with how many it gets a finer grid.
    struct Grain {
        double usual = 0;
        std::size_t crowded = 0;
    };
    static constexpr Grain for_places{7, 48};
    /// To the sieve, another eight segments cost far less than another cell.
    static constexpr Grain for_rays{18, 96};

    Builder(SpatialIndex& index, std::span<const IndexedSegment> segments, Grain grain)
        : index_(index), segments_(segments), grain_(grain), listed_(index.items_) {}

    void list_in_grids(const Bounds& region) {
        std::vector<std::uint32_t> everything(segments_.size());
        std::iota(everything.begin(), everything.end(), 0U);
        const Grid top = plan(everything, region);
        if (top.bounds.empty()) return;
        add(top, everything);
        refine_crowded_cells(top, 0);
    }

    void list_in_one_cell(const Bounds& region) {
        const double size = region.size().x + region.size().y + 4;
        index_.grids_.push_back({region.grown(1), size, 1 / size});
        index_.cells_.push_back({0, static_cast<std::uint32_t>(segments_.size())});
        listed_.resize(segments_.size());
        std::iota(listed_.begin(), listed_.end(), 0U);
    }

    /// Before `name_items`.
    void fill_blocks() {
        std::size_t most_blocks = 0;
        for (const Cell& cell : index_.cells_)
            most_blocks += cell.finer_grid == 0 ? cell.count / SieveBlock::width + 1 : 0;
        index_.blocks_.reserve(most_blocks);
        for (Grid& grid : index_.grids_) {
            grid.centre = grid.bounds.centre();
            for (std::size_t cell = grid.first_cell; cell < grid.cell_at(0, grid.rows); ++cell) {
                stop_now_and_then(cell);
                if (index_.cells_[cell].finer_grid == 0)
                    fill_blocks_of(index_.cells_[cell], index_.items_of(index_.cells_[cell]), grid);
            }
        }
        if (index_.has_one_cell()) {
            index_.outside_clusters_ = index_.cells_.front();
        } else if (!index_.grids_.empty() && !part_clusters()) {
            index_.clusters_ = {0};
        }
    }

    /// Turns the lists of positions in `segments` into lists of items.
    void name_items() {
        std::uint32_t next = 0;
        for (Cell& cell : index_.cells_) {
            const std::uint32_t first = std::exchange(cell.first, next);
            for (std::uint32_t i = first; cell.finer_grid == 0 && i < first + cell.count; ++i) {
                const std::uint32_t item = segments_[listed_[i]].item;
                if (next == cell.first || listed_[next - 1] != item) listed_[next++] = item;
            }
            cell.count = next - cell.first;
        }
        listed_.resize(next);
    }

private:
    bool part_clusters() {
        constexpr std::size_t most_clusters = 4;
        constexpr std::size_t most_outside = 32;
        Grid& top = index_.grids_.front();
        std::vector<std::uint32_t> outside;
        for (const Cell& cell : std::span(index_.cells_).first(top.cell_at(0, top.rows))) {
            const Items members = index_.items_of(cell);
            if (cell.finer_grid != 0) {
                index_.clusters_.push_back(cell.finer_grid);
                continue;
            }
            outside.insert(outside.end(), members.begin(), members.end());
            std::ranges::sort(outside);
            outside.erase(std::unique(outside.begin(), outside.end()), outside.end());
            if (outside.size() > most_outside) return false;
        }
        if (index_.clusters_.size() > most_clusters) return false;
        fill_blocks_of(index_.outside_clusters_, outside, top);
        return true;
    }

    void fill_blocks_of(Cell& cell, Items members, Grid& grid) {
        static constexpr SieveBlock blank;
        std::vector<SieveBlock>& blocks = index_.blocks_;
        cell.first_block = static_cast<std::uint32_t>(blocks.size());
        for (std::size_t i = 0, filled = 0; i < members.size();) {
            const IndexedSegment& entry = segments_[members[i++]];
            Vec2 middle = (entry.segment.a + entry.segment.b) / 2;
            Vec2 arm = (entry.segment.b - entry.segment.a) *
                       std::copysign(0.5, entry.segment.b.x - entry.segment.a.x);
            double radius = 0;
            if (entry.thickness > 0) {
                Bounds chords = bounds_of(entry.segment);
                for (; i < members.size() && segments_[members[i]].item == entry.item; ++i)
                    chords.add(bounds_of(segments_[members[i]].segment));
                middle = chords.centre();
                arm = {};
                radius = length(chords.size()) / 2 + entry.thickness;
            }
            if (!entry.stops_rays) continue;
            middle = middle - grid.centre;
            grid.extent = std::max(
                grid.extent, std::abs(middle.x) + std::abs(middle.y) + arm.x + std::abs(arm.y) + radius);
            const std::size_t lane = filled++ % SieveBlock::width;
            SieveBlock& block = lane == 0 ? blocks.emplace_back(blank) : blocks.back();
            block.x[lane] = static_cast<float>(middle.x);
            block.y[lane] = static_cast<float>(middle.y);
            block.arm_x[lane] = static_cast<float>(arm.x);
            block.arm_y[lane] = static_cast<float>(arm.y);
            block.radius[lane] = static_cast<float>(radius);
            block.item[lane] = entry.item;
        }
        cell.blocks = static_cast<std::uint32_t>(blocks.size()) - cell.first_block;
    }

    Grid plan(Items members, const Bounds& region) const {
        Grid grid;
        double travel = 0;
        for (const std::uint32_t member : members) {
            stop_now_and_then(member);
            const IndexedSegment& entry = segments_[member];
            Bounds part = bounds_of(entry.segment);
            if (!region.contains(part)) {
                const std::optional<Segment> inside =
                    clip(entry.segment, region.grown(cell_margin + entry.thickness));
                if (!inside) continue;
                part = bounds_of(*inside);
            }
            grid.bounds.add(part.grown(entry.thickness));
            travel += part.size().x + part.size().y + 8 * entry.thickness;
        }
        if (grid.bounds.empty()) return grid;
        grid.bounds = grid.bounds.grown(cell_margin).clipped_to(region.grown(cell_margin));
        const auto count = static_cast<double>(members.size());
        const double least_size = std::max(smallest_cell, travel / (cells_crossed_per_segment * count));
        divide(grid, count / grain_.usual, least_size);
        // Where most will go into finer grids anyway, fine cells here would only be empty ones to walk
        // through.
        if (const double loose = share_in_open_cells(grid, members); loose < 0.5)
            divide(grid, std::max(9.0, loose * count / grain_.usual), least_size);
        return grid;
    }

    void add(Grid grid, Items members) {
        std::vector<Cell>& cells = index_.cells_;
        grid.first_cell = cells.size();
        cells.resize(grid.cell_at(0, grid.rows));
        for (const std::uint32_t member : members) {
            stop_now_and_then(member);
            for_cells_of(grid, segments_[member], [&](std::size_t cell) { ++cells[cell].count; });
        }
        std::size_t listed = listed_.size();
        for (Cell& cell : std::span(cells).subspan(grid.first_cell)) {
            cell.first = static_cast<std::uint32_t>(listed);
            listed += cell.count;
            cell.count = 0;
        }
        listed_.resize(listed);
        for (const std::uint32_t member : members) {
            stop_now_and_then(member);
            for_cells_of(grid, segments_[member], [&](std::size_t cell) {
                listed_[cells[cell].first + cells[cell].count++] = member;
            });
        }
        index_.grids_.push_back(grid);
    }

    void refine_crowded_cells(Grid grid, std::size_t depth) {
        if (depth == deepest_grid) return;
        for (int row = 0; row < grid.rows; ++row) {
            for (int column = 0; column < grid.columns; ++column) {
                const std::size_t cell = grid.cell_at(column, row);
                const Items items =
                    Items(listed_).subspan(index_.cells_[cell].first, index_.cells_[cell].count);
                if (items.size() <= grain_.crowded) continue;
                if (listed_.size() > listings_per_segment * segments_.size()) return;
                stop_if_asked();
                const Grid finer = plan(items, grid.cell_bounds(column, row));
                if (finer.columns * finer.rows == 1) continue;
                index_.cells_[cell].finer_grid = static_cast<std::uint32_t>(index_.grids_.size());
                add(finer, std::vector(items.begin(), items.end()));  // Adding moves the items.
                refine_crowded_cells(index_.grids_.back(), depth + 1);
            }
        }
    }

    static void divide(Grid& grid, double cells, double least_size) {
        const Vec2 size = grid.bounds.size();
        grid.cell_size =
            std::max({std::sqrt(size.x * size.y / cells), std::max(size.x, size.y) / cells, least_size});
        grid.cells_per_unit = 1 / grid.cell_size;
        grid.columns = std::max(1, static_cast<int>(std::ceil(size.x / grid.cell_size)));
        grid.rows = std::max(1, static_cast<int>(std::ceil(size.y / grid.cell_size)));
    }

    double share_in_open_cells(const Grid& grid, Items members) const {
        if (members.size() <= 4 * grain_.crowded) return 1;
        std::vector<std::uint32_t> counts(grid.cell_at(0, grid.rows));
        for (const std::uint32_t member : members) {
            const Vec2 start = segments_[member].segment.a;
            ++counts[grid.cell_at(grid.column_of(start.x), grid.row_of(start.y))];
        }
        std::size_t loose = 0;
        for (const std::uint32_t count : counts) loose += count <= 4 * grain_.crowded ? count : 0;
        return static_cast<double>(loose) / static_cast<double>(members.size());
    }

    template <class Visit>
    static void for_cells_of(const Grid& grid, const IndexedSegment& entry, const Visit& visit) {
        const double margin = cell_margin + entry.thickness;
        const Bounds whole = bounds_of(entry.segment).grown(margin);
        if (!whole.overlaps(grid.bounds)) return;
        const int first_row = grid.row_of(whole.min.y);
        const int last_row = grid.row_of(whole.max.y);
        for (int row = first_row; row <= last_row; ++row) {
            Bounds covered = whole;
            if (last_row - first_row > 1 || (first_row != last_row && whole.size().x > grid.cell_size)) {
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
    Grain grain_;
    std::vector<std::uint32_t>&
        listed_;  ///< The index's items, which until `name_items` are positions in `segments_`.
};

SpatialIndex::SpatialIndex(std::span<const IndexedSegment> segments, const Bounds& region) {
    Builder builder(*this, segments, Builder::for_places);
    builder.list_in_grids(region);
    builder.name_items();
}

void SpatialIndex::index_for_rays(std::span<const IndexedSegment> segments, const Bounds& region,
                                  Indexing indexing) {
    grids_.clear();
    cells_.clear();
    items_.clear();
    blocks_.clear();
    clusters_.clear();
    outside_clusters_ = {};
    if (segments.empty()) return;
    Builder builder(*this, segments, Builder::for_rays);
    if (indexing == Indexing::none || segments.back().item < most_in_one_cell) {
        builder.list_in_one_cell(region);
    } else {
        builder.list_in_grids(region);
    }
    builder.fill_blocks();
    builder.name_items();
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
    const double bulge = arc.radius * (1 - direction_of(arc.sweep_degrees / chords / 2).x) + touch_distance;
    Vec2 from = arc.start();
    for (int k = 1; k <= chords; ++k) {
        segments.push_back({{from, arc.at(k / chords)}, item, bulge});
        from = segments.back().segment.b;
    }
}

}  // namespace moonbeam
