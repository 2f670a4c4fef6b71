#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/bounds.hpp"

namespace moonbeam {

/// Boxes that stand still, numbered from 0 and sorted into a balanced tree for searching.
class BoxTree {
public:
    void reset(std::span<const Bounds> boxes);

    /// Calls `visit(number)` for each box that `meets`, which must also hold for any box around it.
    template <class Meets, class Visit>
    void for_each(const Meets& meets, const Visit& visit) const {
        for (std::size_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            if (!meets(node.bounds)) {
                at = node.after;
                continue;
            }
            if (node.after == ++at) visit(std::size_t{node.number});
        }
    }

    template <class Visit>
    void for_each_overlapping(const Bounds& box, const Visit& visit) const {
        for_each([&](const Bounds& other) { return other.overlaps(box); }, visit);
    }

private:
    /// Each is followed by those below it. A leaf has none.
    struct Node {
        Bounds bounds;
        std::uint32_t after = 0;
        std::uint32_t number = 0;
    };

    void add_nodes(std::span<Node> leaves);

    std::vector<Node> nodes_;
};

}  // namespace moonbeam
