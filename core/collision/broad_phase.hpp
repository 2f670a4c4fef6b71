#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "core/geometry/bounds.hpp"

namespace moonbeam {

/// Finds the boxes that overlap or touch. Memory follows their number, and not the space that they are spread
/// over.
class BroadPhase {
public:
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    /// Starts afresh with these boxes, numbered from 0. Gives each pair once, the lower number first.
    std::span<const Pair> reset(std::span<const Bounds> boxes);
    /// Adds one more with the next number. Gives the earlier ones that it overlaps.
    std::span<const std::uint32_t> add(const Bounds& box);
    /// Takes out a box that `add` put in, so that later ones neither meet it nor spend looks on it.
    void remove(std::uint32_t number);

    double cell_size() const { return 1 / cells_per_unit_; }

    /// Bounds the work on a heap of boxes; at 0, overlaps go unreported.
    std::size_t looks_left = std::numeric_limits<std::size_t>::max();

private:
    struct Entry {
        Bounds bounds;
        std::uint32_t number = 0;
        std::uint32_t last_met = 0;  ///< So that a box in several lists is reported once.
    };
    struct Listing {
        std::uint32_t entry = 0;
        std::uint32_t next = 0;
    };
    struct Span {
        std::size_t first = 0;
        std::size_t end = 0;
    };

    std::size_t cell_of(double at) const;
    Span sorted_span(double low, double high, std::size_t first, std::size_t count) const;
    Span wrapped_span(double low, double high) const;
    void plan(std::span<const Bounds> boxes);
    void sort_small_boxes(std::span<const Bounds> boxes);
    void pair_up_sorted();
    std::span<const std::uint32_t> add_to_lists(const Bounds& box, std::uint32_t number);

    double cells_per_unit_ = 1;
    std::uint32_t count_ = 0;

    // The first boxes, if no larger than a cell, are sorted by the cell of their top left corner. A box's
    // neighbours then lie in two short runs.
    std::size_t first_column_ = 0;
    std::size_t first_row_ = 0;
    std::size_t columns_ = 0;
    std::size_t rows_ = 0;
    std::vector<std::uint32_t> cells_;
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> sorted_;

    // Any other is listed in each cell that it covers, in a grid that wraps round.
    std::size_t mask_ = 0;
    std::vector<Entry> listed_;
    std::vector<std::uint32_t> heads_{0};
    std::vector<Listing> listings_{{}};  ///< The first stands for the end of a list.

    std::vector<Pair> pairs_;
    std::vector<std::uint32_t> met_;
};

}  // namespace moonbeam
