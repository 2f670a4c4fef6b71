#include "core/geometry/outline.hpp"

#include "core/geometry/orientation.hpp"

namespace moonbeam {

std::size_t Outline::first_corner_of(std::size_t ring) const {
    return ring == 0 ? 0 : points.size() + (ring == 1 ? 0 : holes.ends[ring - 2]);
}

std::span<const Vec2> Outline::ring(std::size_t number) const {
    if (number == 0) return points;
    const std::size_t first = first_corner_of(number) - points.size();
    return {holes.corners.data() + first, holes.ends[number - 1] - first};
}

std::size_t Outline::ring_of(std::size_t corner) const {
    if (corner < points.size()) return 0;
    const auto end = std::upper_bound(holes.ends.begin(), holes.ends.end(), corner - points.size());
    return 1 + static_cast<std::size_t>(end - holes.ends.begin());
}

std::size_t Outline::before(std::size_t corner) const {
    const std::size_t ring = ring_of(corner);
    return (corner == first_corner_of(ring) ? first_corner_of(ring + 1) : corner) - 1;
}

std::size_t Outline::after(std::size_t corner) const {
    const std::size_t ring = ring_of(corner);
    return corner + 1 == first_corner_of(ring + 1) ? first_corner_of(ring) : corner + 1;
}

void set_holes(Outline& outline, std::span<const std::vector<Vec2>> holes) {
    std::vector<Vec2>& corners = outline.holes.corners;
    corners.clear();
    outline.holes.ends.clear();
    const bool is_inside_out = !holes.empty() && signed_area(outline.points) < 0;
    for (const std::vector<Vec2>& hole : holes) {
        if ((signed_area(hole) < 0) == is_inside_out) {
            corners.insert(corners.end(), hole.rbegin(), hole.rend());
        } else {
            corners.insert(corners.end(), hole.begin(), hole.end());
        }
        outline.holes.ends.push_back(corners.size());
    }
}

std::vector<std::vector<Vec2>> holes_of(const Outline& outline) {
    std::vector<std::vector<Vec2>> holes;
    for (std::size_t ring = 1; ring < outline.ring_count(); ++ring)
        holes.emplace_back(outline.ring(ring).begin(), outline.ring(ring).end());
    return holes;
}

double signed_area(std::span<const Vec2> polygon) {
    double twice = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        twice += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    }
    return twice / 2;
}

double area_of(const Outline& outline) {
    double area = 0;
    for (std::size_t ring = 0; ring < outline.ring_count(); ++ring) area += signed_area(outline.ring(ring));
    return std::abs(area);
}

double perimeter_of(const Outline& outline) {
    double total = 0;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) total += length(outline.edge(i));
    return total;
}

std::optional<double> distance_along(const Outline& outline, Vec2 point) {
    double travelled = 0;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        const Segment edge = outline.edge(i);
        if (touches(edge, point)) return travelled + distance(edge.a, point);
        travelled += length(edge);
    }
    return std::nullopt;
}

double reach_from(Vec2 centre, std::span<const Vec2> points) {
    double reach = 0;
    for (const Vec2 point : points) reach = std::max(reach, distance(point, centre));
    return reach;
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
