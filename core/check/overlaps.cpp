#include "core/check/overlaps.hpp"

#include "core/collision/broad_phase.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {

std::optional<Overlaps> find_overlaps(const Level& level) {
    Overlaps found;
    std::vector<Collider> colliders;
    std::vector<Bounds> boxes;
    std::vector<std::size_t> objects;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        stop_if_asked();
        const Outline outline = outline_of(level.objects[i]);
        if (!outline.closed || !level.objects[i].is_solid() || !level.objects[i].on_board()) continue;
        tl::expected<Collider, PolygonFault> collider = Collider::of(outline);
        if (!collider) {
            found.invalid.push_back({i, collider.error()});
            continue;
        }
        boxes.push_back(collider->bounds());
        colliders.push_back(std::move(*collider));
        objects.push_back(i);
    }
    BroadPhase grid;
    grid.looks_left = max_overlap_looks;
    const std::span<const BroadPhase::Pair> near = grid.reset(boxes);
    if (grid.looks_left == 0) return std::nullopt;
    std::vector<BroadPhase::Pair> candidates(near.begin(), near.end());
    std::ranges::sort(candidates);
    for (const auto& [first, second] : candidates) {
        stop_if_asked();
        const Collision collision = collide(colliders[first], colliders[second]);
        if (collision.depth > touch_distance)
            found.pairs.push_back({objects[first], objects[second], collision});
    }
    return found;
}

}  // namespace moonbeam
