#include "editor/level/tools/picking.hpp"

#include <functional>

#include "core/level/layers.hpp"

namespace moonbeam::editor {

Indices objects_at(const Level& level, Vec2 point, const View& view) {
    const Layers layers(level);
    Indices found;
    for (std::size_t i = level.objects.size(); i-- > 0;) {
        const Object& object = level.objects[i];
        if (is_under(object, point, view) && layers.can_be_picked(object)) found.push_back(i);
    }
    std::ranges::stable_sort(found, std::greater{},
                             [&](std::size_t i) { return depth_of(level.objects[i], layers); });
    const auto is_area = [&](std::size_t i) {
        const Shape& shape = level.objects[i].shape;
        return !std::holds_alternative<SegmentShape>(shape) && outline_of(level.objects[i]).closed;
    };
    const auto areas = std::stable_partition(found.begin(), found.end(), std::not_fn(is_area));
    std::stable_partition(found.begin(), areas,
                          [&](std::size_t i) { return level.objects[i].looks_like<Light>(); });
    std::stable_partition(areas, found.end(), [&](std::size_t i) { return !level.objects[i].is<Zone>(); });
    return found;
}

Indices objects_in(const Level& level, const Bounds& area) {
    const Layers layers(level);
    Outline outline;
    return indices_where(level.objects, [&](const Object& object) {
        if (!layers.can_be_picked(object)) return false;
        trace_outline(object, outline);
        bool inside = area.contains(outline.points.front());
        for (std::size_t edge = 0; edge < outline.edge_count() && !inside; ++edge)
            inside = clip(outline.edge(edge), area).has_value();
        return inside;
    });
}

std::optional<std::size_t> leg_at(const Trace& trace, Vec2 point, double reach) {
    std::optional<std::size_t> nearest;
    double nearest_gap = reach;
    for (std::size_t i = 0; i < trace.legs.size(); ++i) {
        const Leg& leg = trace.legs[i];
        const double to_end = distance(leg.to, point);
        const double gap = to_end <= reach ? to_end - reach : distance(Segment{leg.from, leg.to}, point);
        if (gap >= nearest_gap) continue;
        nearest = i;
        nearest_gap = gap;
    }
    return nearest;
}

}  // namespace moonbeam::editor
