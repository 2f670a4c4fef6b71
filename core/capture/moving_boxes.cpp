#include "core/capture/moving_boxes.hpp"

namespace moonbeam {

void MovingBoxes::put(std::uint32_t number, const Bounds& box) {
    if (number >= entries_.size()) entries_.resize(number + std::size_t{1});
    Entry& entry = entries_[number];
    if (!entry.recent) recent_.numbers.push_back(number);
    if (!entry.just_put) ++puts_;
    entry = {box, true, true, true};
}

void MovingBoxes::remove(std::uint32_t number) {
    if (number < entries_.size()) entries_[number].present = false;
}

void MovingBoxes::refresh() {
    if (puts_ == 0) return;
    wasted_ += recent_.numbers.size() - puts_;
    if (wasted_ > settled_.numbers.size()) settle();
    rebuild(recent_);
    for (const std::uint32_t number : recent_.numbers) entries_[number].just_put = false;
    puts_ = 0;
}

void MovingBoxes::settle() {
    std::erase_if(settled_.numbers,
                  [&](std::uint32_t number) { return !entries_[number].present || entries_[number].recent; });
    for (const std::uint32_t number : recent_.numbers) {
        Entry& entry = entries_[number];
        entry.recent = entry.just_put;
        if (entry.present && !entry.recent) settled_.numbers.push_back(number);
    }
    std::erase_if(recent_.numbers, [&](std::uint32_t number) { return !entries_[number].recent; });
    rebuild(settled_);
    wasted_ = 0;
}

void MovingBoxes::rebuild(Tier& tier) {
    boxes_.clear();
    for (const std::uint32_t number : tier.numbers) boxes_.push_back(entries_[number].box);
    tier.tree.reset(boxes_);
}

}  // namespace moonbeam
