#include "core/collision/broad_phase.hpp"

#include <numeric>
#include <utility>

#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr std::uint32_t unsorted = std::numeric_limits<std::uint32_t>::max();
// Tested whether or not a run is that long, which is quicker than guessing its length.
constexpr std::size_t usual_run = 3;

// 1 or 0, without branches.
inline std::size_t count_overlap(const Bounds& a, const Bounds& b) {
    const auto at_most = [](double low, double high) { return static_cast<std::size_t>(low <= high); };
    return at_most(a.min.x, b.max.x) & at_most(b.min.x, a.max.x) & at_most(a.min.y, b.max.y) &
           at_most(b.min.y, a.max.y);
}

}  // namespace

// Made positive first, so that truncating rounds down.
std::size_t BroadPhase::cell_of(double at) const {
    return static_cast<std::size_t>(
        static_cast<std::int64_t>(std::clamp(at * cells_per_unit_, -0x1p30, 0x1p30) + 0x1p30 + 2));
}

void BroadPhase::plan(std::span<const Bounds> boxes) {
    const auto count = static_cast<double>(boxes.size());
    double total = 0;
    Bounds corners;
    for (const Bounds& box : boxes) {
        total += box.size().x + box.size().y;
        corners.add(box.min);
    }
    cells_per_unit_ = total > 0 ? count / (0.75 * total) : 1;
    // With a border, so that every cell has neighbours.
    first_column_ = cell_of(corners.min.x) - 1;
    first_row_ = cell_of(corners.min.y);
    columns_ = cell_of(corners.max.x) + 2 - first_column_;
    rows_ = cell_of(corners.max.y) + 2 - first_row_;
    if (boxes.empty() || static_cast<double>(columns_) * static_cast<double>(rows_) > 16 * count)
        columns_ = rows_ = 0;
    std::size_t side = 2;
    while (side * side < boxes.size()) side *= 2;
    mask_ = side - 1;
    heads_.assign(side * side, 0);
    listed_.clear();
    listings_.resize(1);
}

void BroadPhase::sort_small_boxes(std::span<const Bounds> boxes) {
    const double largest = 0.999 * cell_size();
    cells_.assign(boxes.size(), unsorted);
    starts_.assign(columns_ * rows_ + 2, 0);
    for (std::size_t i = 0; i < boxes.size() && columns_ > 0; ++i) {
        if (std::max(boxes[i].size().x, boxes[i].size().y) > largest) continue;
        cells_[i] = static_cast<std::uint32_t>((cell_of(boxes[i].min.y) - first_row_) * columns_ +
                                               cell_of(boxes[i].min.x) - first_column_);
        ++starts_[cells_[i] + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(starts_.back() + usual_run);
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (cells_[i] != unsorted) sorted_[starts_[cells_[i] + 1]++] = {boxes[i], i};
    }
}

void BroadPhase::pair_up_sorted() {
    constexpr std::size_t looks_of_a_crowd = 64;
    std::size_t found = 0;
    for (std::size_t i = 0; i + usual_run < sorted_.size(); ++i) {
        const Entry& own = sorted_[i];
        const std::size_t cell = cells_[own.number];
        const Span beside{i + 1, starts_[cell + 2]};
        const Span below{starts_[cell + columns_ - 1], starts_[cell + columns_ + 2]};
        const std::size_t looks = (beside.end - beside.first) + (below.end - below.first);
        if (looks > looks_left) {
            looks_left = 0;
            break;
        }
        looks_left -= looks;
        if (looks > looks_of_a_crowd) [[unlikely]]
            stop_if_asked();
        if (pairs_.size() <= found + looks) pairs_.resize(2 * (found + looks) + 1);
        for (const Span run : {beside, below}) {
            const auto look = [&](std::size_t other) {
                pairs_[found] = {own.number, sorted_[other].number};
                found += count_overlap(own.bounds, sorted_[other].bounds) &
                         static_cast<std::size_t>(other < run.end);
            };
            look(run.first);
            look(run.first + 1);
            look(run.first + 2);
            for (std::size_t other = run.first + usual_run; other < run.end; ++other) look(other);
        }
    }
    pairs_.resize(found);
}

BroadPhase::Span BroadPhase::sorted_span(double low, double high, std::size_t first,
                                         std::size_t count) const {
    return {std::clamp(cell_of(low) - 1, first, first + count) - first,
            std::clamp(cell_of(high) + 1, first, first + count) - first};
}

// These cells are twice as wide, so that most boxes lie in few.
BroadPhase::Span BroadPhase::wrapped_span(double low, double high) const {
    const std::size_t first = cell_of(low) / 2;
    return {first, first + std::min(cell_of(high) / 2 - first, mask_) + 1};
}

std::span<const std::uint32_t> BroadPhase::add_to_lists(const Bounds& box, std::uint32_t number) {
    if (met_.size() <= count_) met_.resize(2 * std::size_t{count_} + 1);
    std::size_t met = 0;
    std::size_t looks = looks_left;
    const Span columns = sorted_span(box.min.x, box.max.x, first_column_, columns_);
    const Span rows = sorted_span(box.min.y, box.max.y, first_row_, rows_);
    for (std::size_t row = rows.first; row < rows.end; ++row) {
        for (std::size_t at = starts_[row * columns_ + columns.first];
             at < starts_[row * columns_ + columns.end] && looks > 0; ++at, --looks) {
            met_[met] = sorted_[at].number;
            met += count_overlap(box, sorted_[at].bounds);
        }
    }
    const Span across = wrapped_span(box.min.x, box.max.x);
    const Span down = wrapped_span(box.min.y, box.max.y);
    const auto entry = static_cast<std::uint32_t>(listed_.size());
    listed_.push_back({box, number, number});
    for (std::size_t row = down.first; row < down.end; ++row) {
        for (std::size_t column = across.first; column < across.end; ++column) {
            std::uint32_t& head = heads_[(row & mask_) * (mask_ + 1) + (column & mask_)];
            for (std::uint32_t at = head; at != 0 && looks > 0; at = listings_[at].next, --looks) {
                Entry& other = listed_[listings_[at].entry];
                met_[met] = other.number;
                met += count_overlap(box, other.bounds) &
                       static_cast<std::size_t>(std::exchange(other.last_met, number) != number);
            }
            listings_.push_back({entry, head});
            head = static_cast<std::uint32_t>(listings_.size() - 1);
        }
    }
    looks_left = looks;
    return std::span(met_).first(met);
}

std::span<const std::uint32_t> BroadPhase::add(const Bounds& box) {
    return add_to_lists(box, count_++);
}

void BroadPhase::remove(std::uint32_t number) {
    const auto entry = std::ranges::lower_bound(listed_, number, {}, &Entry::number);
    if (entry == listed_.end() || entry->number != number) return;
    const Span across = wrapped_span(entry->bounds.min.x, entry->bounds.max.x);
    const Span down = wrapped_span(entry->bounds.min.y, entry->bounds.max.y);
    for (std::size_t row = down.first; row < down.end; ++row) {
        for (std::size_t column = across.first; column < across.end; ++column) {
            std::uint32_t* link = &heads_[(row & mask_) * (mask_ + 1) + (column & mask_)];
            while (*link != 0 && listed_[listings_[*link].entry].number != number)
                link = &listings_[*link].next;
            if (*link != 0) *link = listings_[*link].next;
        }
    }
}

std::span<const BroadPhase::Pair> BroadPhase::reset(std::span<const Bounds> boxes) {
    count_ = static_cast<std::uint32_t>(boxes.size());
    plan(boxes);
    sort_small_boxes(boxes);
    pair_up_sorted();

    for (std::uint32_t i = 0; i < count_; ++i) {
        if (cells_[i] != unsorted) continue;
        stop_if_asked();
        for (const std::uint32_t other : add_to_lists(boxes[i], i)) pairs_.emplace_back(other, i);
    }
    for (Pair& pair : pairs_) pair = {std::min(pair.first, pair.second), std::max(pair.first, pair.second)};
    return pairs_;
}

}  // namespace moonbeam
