#include "core/collision/index/box_tree.hpp"

namespace moonbeam {

void BoxTree::reset(std::span<const Bounds> boxes) {
    std::vector<Node> leaves;
    leaves.reserve(boxes.size());
    for (const Bounds& box : boxes) leaves.push_back({box, 0, static_cast<std::uint32_t>(leaves.size())});
    nodes_.clear();
    if (!leaves.empty()) add_nodes(leaves);
}

void BoxTree::add_nodes(std::span<Node> leaves) {
    const std::size_t top = nodes_.size();
    nodes_.push_back(leaves.front());
    if (leaves.size() > 1) {
        Bounds centres;
        for (const Node& leaf : leaves) {
            nodes_[top].bounds.add(leaf.bounds);
            centres.add(leaf.bounds.centre());
        }
        const auto axis = centres.size().x > centres.size().y ? &Vec2::x : &Vec2::y;
        const std::size_t half = leaves.size() / 2;
        std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](const Node& leaf) { return leaf.bounds.centre().*axis; });
        add_nodes(leaves.first(half));
        add_nodes(leaves.subspan(half));
    }
    nodes_[top].after = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace moonbeam
