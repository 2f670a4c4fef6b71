#include "core/collision/spatial_index.hpp"

#include <numeric>

#include "core/geometry/angle.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Far above both the touch distance and the rounding of the largest coordinates.
constexpr double cell_margin = 1e-4;
constexpr double smallest_cell = 1e-2;
// With its neighbours' overhang, that is about what one pass of a sieve takes.
constexpr double segments_per_cell = 7;
constexpr std::size_t crowded_cell = 48;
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
    Builder(SpatialIndex& index, std::span<const IndexedSegment> segments)
        : index_(index), segments_(segments) {}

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
        divide(grid, count / segments_per_cell, least_size);
        // Where most will go into finer grids anyway, fine cells here would only be empty ones to walk
        // through.
        if (const double loose = share_in_open_cells(grid, members); loose < 0.5)
            divide(grid, std::max(9.0, loose * count / segments_per_cell), least_size);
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
                if (items.size() <= crowded_cell) continue;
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

    void list_in_one_cell(Items members, const Bounds& region) {
        const double size = length(region.grown(1).size());
        index_.grids_.push_back({region.grown(1), size, 1 / size});
        index_.cells_.push_back({0, static_cast<std::uint32_t>(members.size()), 0});
        listed_.assign(members.begin(), members.end());
    }

    /// Turns the lists of positions in `segments` into what queries read.
    void pack(const Bounds& region) {
        constexpr std::size_t overhang = 16;  // A sieve reads past a cell's end.
        index_.items_.resize(listed_.size() + overhang);
        index_.ends_.resize(4 * listed_.size() + overhang);
        double largest = std::max({-region.min.x, -region.min.y, region.max.x, region.max.y});
        std::size_t next = 0;
        for (Cell& cell : index_.cells_) {
            const auto first = listed_.begin() + cell.first;
            const auto last =
                cell.finer_grid != 0
                    ? first
                    : std::unique(first, first + cell.count, [&](std::uint32_t a, std::uint32_t b) {
                          return segments_[a].item == segments_[b].item;
                      });
            cell.first = static_cast<std::uint32_t>(next);
            cell.count = static_cast<std::uint32_t>(last - first);
            for (auto member = first; member != last; ++member, ++next) {
                stop_now_and_then(next);
                const IndexedSegment& entry = segments_[*member];
                const std::array ends{entry.segment.a.x, entry.segment.a.y, entry.segment.b.x,
                                      entry.segment.b.y};
                index_.items_[next] = entry.item;
                // No comparison rules out a NaN, so a curve passes every sieve.
                for (std::size_t row = 0; row < ends.size(); ++row)
                    index_.ends_[std::size_t{3} * cell.first + next + row * cell.count] =
                        entry.thickness > 0 ? std::numeric_limits<float>::quiet_NaN()
                                            : static_cast<float>(ends[row]);
                largest = std::max(largest, std::max(std::max(std::abs(ends[0]), std::abs(ends[1])),
                                                     std::max(std::abs(ends[2]), std::abs(ends[3]))));
            }
        }
        index_.sieve_margin_ = static_cast<float>(
            4 * touch_distance + 24 * largest * static_cast<double>(std::numeric_limits<float>::epsilon()));
    }

private:
    static void divide(Grid& grid, double cells, double least_size) {
        const Vec2 size = grid.bounds.size();
        grid.cell_size =
            std::max({std::sqrt(size.x * size.y / cells), std::max(size.x, size.y) / cells, least_size});
        grid.cells_per_unit = 1 / grid.cell_size;
        grid.columns = std::max(1, static_cast<int>(std::ceil(size.x / grid.cell_size)));
        grid.rows = std::max(1, static_cast<int>(std::ceil(size.y / grid.cell_size)));
    }

    double share_in_open_cells(const Grid& grid, Items members) const {
        if (members.size() <= 4 * crowded_cell) return 1;
        std::vector<std::uint32_t> counts(grid.cell_at(0, grid.rows));
        for (const std::uint32_t member : members) {
            const Vec2 start = segments_[member].segment.a;
            ++counts[grid.cell_at(grid.column_of(start.x), grid.row_of(start.y))];
        }
        std::size_t loose = 0;
        for (const std::uint32_t count : counts) loose += count <= 4 * crowded_cell ? count : 0;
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
    std::vector<std::uint32_t> listed_;
};

SpatialIndex::SpatialIndex(std::span<const IndexedSegment> segments, const Bounds& region,
                           Indexing indexing) {
    std::vector<std::uint32_t> everything(segments.size());
    std::iota(everything.begin(), everything.end(), 0U);
    if (segments.empty()) return;
    Builder builder(*this, segments);
    if (indexing == Indexing::none) {
        builder.list_in_one_cell(everything, region);
    } else {
        const Grid top = builder.plan(everything, region);
        if (top.bounds.empty()) return;
        builder.add(top, everything);
        builder.refine_crowded_cells(grids_.front(), 0);
    }
    builder.pack(region);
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
