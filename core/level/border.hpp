#pragma once

#include <utility>

#include "core/geometry/angle.hpp"
#include "core/level/object.hpp"

namespace moonbeam {

/// Visits what a beam or a body can run into: `on_arc(arc)` for a round object, or else `on_edge(segment,
/// number)` for each edge of its outline. The edges of a closed one run clockwise. A piece in the tray, an
/// open gate, scenery, an open shape of a kind that needs an inside and an edge of no length have no border.
/// `outline` is room to work in.
template <class OnArc, class OnEdge>
void visit_border(const Object& object, Outline& outline, const OnArc& on_arc, const OnEdge& on_edge) {
    const auto* gate = std::get_if<Gate>(&object.kind);
    if (object.scenery || !object.on_board() || (gate != nullptr && gate->open)) return;
    const bool needs_inside = object.facts().form == ShapeForm::closed;
    if (const std::optional<Arc> arc = arc_of(object)) {
        const bool open = std::get<CircleShape>(object.shape).arc.has_value();
        if ((open && needs_inside) || touches(arc->centre + arc->middle * arc->radius, arc->start())) return;
        return on_arc(*arc);
    }
    // By far the commonest, so it skips the outline.
    if (const auto* straight = std::get_if<SegmentShape>(&object.shape)) {
        const Vec2 half = direction_of(object.angle) * (straight->length / 2);
        const Segment edge{object.position - half, object.position + half};
        if (!needs_inside && !touches(edge.a, edge.b)) on_edge(edge, std::size_t{0});
        return;
    }
    trace_outline(object, outline);
    if (needs_inside && !outline.closed) return;
    const bool inside_out = outline.closed && signed_area(outline.points) < 0;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        Segment edge = outline.edge(i);
        if (touches(edge.a, edge.b)) continue;
        if (inside_out) std::swap(edge.a, edge.b);
        on_edge(edge, i);
    }
}

}  // namespace moonbeam
