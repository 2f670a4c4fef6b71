#include "core/geometry/outline.hpp"

#include "core/geometry/orientation.hpp"

namespace moonbeam {

double signed_area(std::span<const Vec2> polygon) {
    double twice = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        twice += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    }
    return twice / 2;
}

Vec2 nearest_point(const Outline& outline, Vec2 point) {
    if (outline.arc) return nearest_point(*outline.arc, point);
    Vec2 best = outline.points.front();
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        const Vec2 candidate = nearest_point(outline.edge(i), point);
        if (dot(candidate - point, candidate - point) < dot(best - point, best - point)) best = candidate;
    }
    return best;
}

bool encloses(const Outline& outline, Vec2 point) {
    if (!outline.closed) return false;
    if (outline.arc) return distance(outline.arc->centre, point) < outline.arc->radius - touch_distance;
    bool inside = false;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        const Segment edge = outline.edge(i);
        if ((edge.a.y > point.y) == (edge.b.y > point.y)) continue;
        if ((orientation(edge.a, edge.b, point) > 0) == (edge.b.y > edge.a.y)) inside = !inside;
    }
    return inside && distance(outline, point) > touch_distance;
}

}  // namespace moonbeam
