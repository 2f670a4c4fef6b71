#include "core/capture/queries.hpp"

namespace moonbeam {
namespace {

// With more pairs of parts than this, the whole shapes' way out takes too long to find for every frame.
constexpr std::size_t most_part_pairs_plotted = 1000;

bool make_ready(ReadyShape& ready, const RecordedShape* shape) {
    if (shape == nullptr) return false;
    ready.update(*shape);
    return !ready.fault();
}

}  // namespace

Vec2 middle_of(const Collider& shape) {
    const Polygon& points = shape.core().points;
    Vec2 offset;
    for (const Vec2 point : points) offset = offset + (point - points.front());
    return points.front() + offset / static_cast<double>(points.size());
}

std::vector<ShapeSample> shape_history(const Capture& capture, std::size_t first, std::size_t end,
                                       ShapeNumber shape, std::optional<ShapeNumber> other) {
    std::vector<ShapeSample> samples(end - first);
    CaptureScene scene = capture.scene_at(first);
    ReadyShape mine;
    ReadyShape theirs;
    for (std::size_t index = first; index < end; ++index) {
        const CaptureFrame& frame = capture[index];
        if (index > first) scene.apply(frame);
        ShapeSample& sample = samples[index - first];
        for (const GameContact& contact : contacts_of(frame)) {
            if (contact.a == shape || contact.b == shape) ++sample.contacts;
            if (other && ShapePair(contact.a, contact.b) == ShapePair(shape, *other) &&
                std::isfinite(contact.depth.value_or(infinity)))
                sample.game_depth = std::max(sample.game_depth, contact.depth);
        }
        if (!make_ready(mine, scene.find(shape))) continue;
        const Collider& collider = mine.collider();
        sample.middle = middle_of(collider);
        sample.angle = collider.transform().angle;
        const auto jumps = [&](const ShapeMove& move) { return move.teleport && move.shape == shape; };
        if (index > first && samples[index - first - 1].middle && std::ranges::none_of(frame.moves, jumps))
            sample.velocity =
                (*sample.middle - *samples[index - first - 1].middle) /
                (static_cast<double>(frame.number) - static_cast<double>(capture[index - 1].number));
        if (!other || !make_ready(theirs, scene.find(*other))) continue;
        const bool is_quick =
            collider.part_count() * theirs.collider().part_count() <= most_part_pairs_plotted;
        sample.depth = (is_quick ? collide : collide_parts)(collider, theirs.collider()).depth +
                       scene.find(shape)->traits->skin + scene.find(*other)->traits->skin;
    }
    return samples;
}

}  // namespace moonbeam
