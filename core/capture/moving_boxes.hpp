#pragma once

#include "core/collision/box_tree.hpp"

namespace moonbeam {

/// Numbered boxes that can be searched, of which a few change at a time. Those that have stopped changing
/// settle into a tree of their own, so a frame costs what moved in it, however large the level is.
class MovingBoxes {
public:
    void put(std::uint32_t number, const Bounds& box);
    void remove(std::uint32_t number);
    /// Call it after the changes and before searching.
    void refresh();

    /// As `BoxTree::for_each`.
    template <class Meets, class Visit>
    void for_each(const Meets& meets, const Visit& visit) const {
        for (const Tier* tier : {&settled_, &recent_}) {
            tier->tree.for_each(meets, [&](std::size_t place) {
                const std::uint32_t number = tier->numbers[place];
                if (entries_[number].present && entries_[number].recent == (tier == &recent_)) visit(number);
            });
        }
    }

    template <class Visit>
    void for_each_overlapping(const Bounds& box, const Visit& visit) const {
        for_each([&](const Bounds& other) { return other.overlaps(box); }, visit);
    }

private:
    struct Entry {
        Bounds box;
        bool present = false;
        bool recent = false;
        bool just_put = false;
    };
    struct Tier {
        std::vector<std::uint32_t> numbers;
        BoxTree tree;
    };

    void settle();
    void rebuild(Tier& tier);

    std::vector<Entry> entries_;
    Tier settled_;
    Tier recent_;
    std::size_t puts_ = 0;
    /// Boxes that were sorted again without having changed, since the last settling.
    std::size_t wasted_ = 0;
    std::vector<Bounds> boxes_;
};

}  // namespace moonbeam
