#include "editor/model/canvas/picking.hpp"

#include "core/draw/object_art.hpp"

namespace moonbeam::editor {

bool is_under(const Object& object, Vec2 point, const View& view) {
    if (object.is<Note>()) return note_area(object).contains(point);
    const double reach = object.is<Light>() ? moon_radius(view) + view.points(3) : view.points(pick_radius);
    if (!bounds_of(object).grown(reach).contains(point)) return false;
    const Outline outline = outline_of(object);
    return distance(outline, point) <= reach || encloses(outline, point);
}

Indices objects_at(const Level& level, Vec2 point, const View& view) {
    Indices found;
    for (std::size_t i = level.objects.size(); i-- > 0;) {
        const Object& object = level.objects[i];
        if (!object.locked && !object.hidden && is_under(object, point, view)) found.push_back(i);
    }
    std::ranges::stable_sort(found, {}, [&](std::size_t i) {
        const Object& object = level.objects[i];
        return std::tuple(!object.is<Light>(), outline_of(object).closed, object.is<Zone>());
    });
    return found;
}

Indices objects_in(const Level& level, const Bounds& area) {
    Indices found;
    Outline outline;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (level.objects[i].locked || level.objects[i].hidden) continue;
        trace_outline(level.objects[i], outline);
        bool inside = area.contains(outline.points.front());
        for (std::size_t edge = 0; edge < outline.edge_count() && !inside; ++edge)
            inside = clip(outline.edge(edge), area).has_value();
        if (inside) found.push_back(i);
    }
    return found;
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
