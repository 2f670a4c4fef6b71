#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "core/geometry/bounds.hpp"

namespace moonbeam {

/// Finds the boxes that overlap a new one. It is a grid that wraps round, so its memory follows the number of
/// boxes and not the space that they are spread over.
class BroadPhase {
public:
    /// Empties it, and sizes its cells for boxes like these.
    void reset(std::span<const Bounds> boxes);

    /// Calls `visit(number)` once for each earlier box that overlaps `box`, and then adds it. Boxes are
    /// numbered from 0.
    template <class Visit>
    void add(const Bounds& box, const Visit& visit) {
        const auto number = static_cast<std::uint32_t>(boxes_.size());
        boxes_.push_back({box, number});
        const Span columns = span_of(box.min.x, box.max.x);
        const Span rows = span_of(box.min.y, box.max.y);
        for (std::uint32_t row = rows.first; row != rows.end; ++row) {
            for (std::uint32_t column = columns.first; column != columns.end; ++column) {
                std::uint32_t& head = heads_[(row & mask_) * (mask_ + 1) + (column & mask_)];
                for (std::uint32_t at = head; at != 0 && looks_left > 0;
                     at = listings_[at].next, --looks_left) {
                    Box& other = boxes_[listings_[at].box];
                    if (!other.bounds.overlaps(box) || other.last_met == number) continue;
                    other.last_met = number;
                    visit(listings_[at].box);
                }
                listings_.push_back({number, head});
                head = static_cast<std::uint32_t>(listings_.size() - 1);
            }
        }
    }

    double cell_size() const { return 1 / cells_per_unit_; }

    /// Bounds the work on a heap of boxes; at 0, overlaps go unreported.
    std::size_t looks_left = std::numeric_limits<std::size_t>::max();

private:
    struct Box {
        Bounds bounds;
        std::uint32_t last_met = 0;
    };
    struct Listing {
        std::uint32_t box = 0;
        std::uint32_t next = 0;
    };
    struct Span {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    Span span_of(double low, double high) const {
        // Made positive first, so that truncating rounds down.
        const auto cell = [this](double at) {
            return static_cast<std::int64_t>(std::clamp(at * cells_per_unit_, -0x1p40, 0x1p40) + 0x1p40);
        };
        const std::int64_t first = cell(low);
        return {static_cast<std::uint32_t>(first),
                static_cast<std::uint32_t>(first + std::min<std::int64_t>(cell(high) - first, mask_) + 1)};
    }

    double cells_per_unit_ = 1;
    std::uint32_t mask_ = 0;
    std::vector<Box> boxes_;
    std::vector<std::uint32_t> heads_{0};
    std::vector<Listing> listings_{{}};  ///< The first stands for the end of a list.
};

/// Calls `visit(i, j)`, with i < j, once for each two boxes that overlap or touch.
template <class Visit>
void for_each_pair(std::span<const Bounds> boxes, BroadPhase& grid, const Visit& visit) {
    grid.reset(boxes);
    for (std::uint32_t later = 0; later < boxes.size(); ++later)
        grid.add(boxes[later], [&](std::uint32_t earlier) { visit(earlier, later); });
}

}  // namespace moonbeam
