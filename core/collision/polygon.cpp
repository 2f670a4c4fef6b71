#include "core/collision/polygon.hpp"

#include <map>
#include <numeric>

#include "core/geometry/orientation.hpp"

namespace moonbeam {
namespace {

using Ring = std::vector<std::size_t>;

bool is_ear(const Polygon& points, const Ring& ring, std::size_t tip) {
    const Vec2 a = points[ring[(tip + ring.size() - 1) % ring.size()]];
    const Vec2 b = points[ring[tip]];
    const Vec2 c = points[ring[(tip + 1) % ring.size()]];
    Bounds reach = bounds_of(a, b);
    reach.add(c);
    return orientation(a, b, c) > 0 && std::ranges::none_of(ring, [&](std::size_t other) {
               const Vec2 p = points[other];
               return reach.contains(p) && p != a && p != b && p != c && orientation(a, b, p) >= 0 &&
                      orientation(b, c, p) >= 0 && orientation(c, a, p) >= 0;
           });
}

std::vector<Ring> triangles_of(const Polygon& clockwise) {
    Ring ring(clockwise.size());
    std::iota(ring.begin(), ring.end(), 0U);
    std::vector<Ring> triangles;
    for (std::size_t tip = 0, tried = 0; ring.size() > 2 && tried < ring.size(); tip %= ring.size()) {
        if (!is_ear(clockwise, ring, tip)) {
            ++tip;
            ++tried;
            continue;
        }
        triangles.push_back(
            {ring[(tip + ring.size() - 1) % ring.size()], ring[tip], ring[(tip + 1) % ring.size()]});
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(tip));
        tried = 0;
    }
    return triangles;
}

// `first` has the edge from `from` to `to`, and `second` the same edge the other way.
std::optional<Ring> merged_if_convex(const Polygon& points, Ring first, Ring second, std::size_t from,
                                     std::size_t to) {
    std::ranges::rotate(first, std::ranges::find(first, to));
    std::ranges::rotate(second, std::ranges::find(second, from));
    if (orientation(points[first[first.size() - 2]], points[from], points[second[1]]) < 0 ||
        orientation(points[second[second.size() - 2]], points[to], points[first[1]]) < 0)
        return std::nullopt;
    first.insert(first.end(), second.begin() + 1, second.end() - 1);
    return first;
}

// A corner of the hull turns the way that the whole polygon does.
int winding_of(const Polygon& polygon) {
    const auto least = static_cast<std::size_t>(std::ranges::min_element(polygon) - polygon.begin());
    return orientation(polygon[(least + polygon.size() - 1) % polygon.size()], polygon[least],
                       polygon[(least + 1) % polygon.size()]);
}

}  // namespace

Side side_of_polygon(std::span<const Vec2> polygon, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 a = polygon[i];
        const Vec2 b = polygon[(i + 1) % polygon.size()];
        const int turn = orientation(a, b, point);
        if (turn == 0 && bounds_of(a, b).contains(point)) return Side::on_border;
        if ((a.y > point.y) != (b.y > point.y) && (turn > 0) == (b.y > a.y)) inside = !inside;
    }
    return inside ? Side::inside : Side::outside;
}

Side side_of_rings(const Outline& outline, Vec2 point) {
    bool inside = false;
    for (std::size_t ring = 0; ring < outline.ring_count(); ++ring) {
        const Side side = side_of_polygon(outline.ring(ring), point);
        if (side == Side::on_border) return side;
        inside = inside != (side == Side::inside);
    }
    return inside ? Side::inside : Side::outside;
}

Polygon simplified(std::span<const Vec2> polygon) {
    Polygon distinct(polygon.begin(), polygon.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    if (distinct.size() > 1 && distinct.front() == distinct.back()) distinct.pop_back();
    Polygon corners;
    for (std::size_t i = 0; i < distinct.size(); ++i) {
        const Vec2 before = distinct[(i + distinct.size() - 1) % distinct.size()];
        const Vec2 after = distinct[(i + 1) % distinct.size()];
        if (distinct.size() == 1 || orientation(before, distinct[i], after) != 0 ||
            !bounds_of(before, after).contains(distinct[i]))
            corners.push_back(distinct[i]);
    }
    return corners;
}

// Turning one way is not enough: a five-pointed star does. It must also go out and back only once.
bool is_convex(std::span<const Vec2> polygon) {
    const Polygon corners = simplified(polygon);
    if (corners.size() < 3) return false;
    const int winding = winding_of(corners);
    int reversals = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 a = corners[i];
        const Vec2 b = corners[(i + 1) % corners.size()];
        const Vec2 c = corners[(i + 2) % corners.size()];
        if (winding == 0 || orientation(a, b, c) != winding) return false;
        reversals += (a < b) != (b < c) ? 1 : 0;
    }
    return reversals == 2;
}

// Andrew's monotone chain.
Polygon convex_hull(std::span<const Vec2> points) {
    Polygon sorted(points.begin(), points.end());
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    if (sorted.size() < 3) return sorted;
    Polygon hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t kept = hull.size() + 1;
        for (const Vec2 point : sorted) {
            while (hull.size() > kept && orientation(hull[hull.size() - 2], hull.back(), point) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(sorted);
    }
    return hull;
}

std::string_view describe(PolygonFault::Cause cause) {
    switch (cause) {
        case PolygonFault::Cause::no_area: return "has no area";
        case PolygonFault::Cause::crosses_itself: return "crosses itself";
        case PolygonFault::Cause::touches_itself: return "touches itself";
        case PolygonFault::Cause::too_many_points:
            return "is concave with more than the limit of 2000 points";
        case PolygonFault::Cause::not_finite: return "has a number that is not finite";
        case PolygonFault::Cause::negative_radius: return "has a negative radius";
        case PolygonFault::Cause::bad_hole: return "has a hole that is not clearly within it";
    }
    return "";
}

std::optional<PolygonFault> number_fault(std::span<const Vec2> points) {
    const auto bad = std::ranges::find_if_not(points, is_finite);
    if (bad == points.end()) return std::nullopt;
    return PolygonFault{PolygonFault::Cause::not_finite, *bad};
}

std::optional<PolygonFault> polygon_fault(std::span<const Vec2> polygon) {
    using Cause = PolygonFault::Cause;
    if (const std::optional<PolygonFault> fault = number_fault(polygon)) return fault;
    if (is_convex(polygon)) return std::nullopt;
    if (convex_hull(polygon).size() < 3)
        return PolygonFault{Cause::no_area, polygon.empty() ? Vec2{} : polygon.front()};
    const Outline ring{simplified(polygon), true};
    if (ring.points.size() > max_concave_points) return PolygonFault{Cause::too_many_points, polygon.front()};
    std::optional<PolygonFault> touch;
    for (std::size_t i = 0; i < ring.edge_count(); ++i) {
        for (std::size_t j = i + 1; j < ring.edge_count(); ++j) {
            const SegmentMeeting meeting = intersect(ring.edge(i), ring.edge(j));
            if (meeting.relation == SegmentRelation::crossing)
                return PolygonFault{Cause::crosses_itself, *meeting.point};
            const bool neighbours = j == i + 1 || j == i + ring.edge_count() - 1;
            if (meeting.relation == SegmentRelation::collinear || (meeting.point && !neighbours))
                touch = {Cause::touches_itself, meeting.point.value_or(ring.points[j])};
        }
    }
    return touch;
}

std::vector<Polygon> convex_parts(std::span<const Vec2> polygon) {
    Polygon points = simplified(polygon);
    if (is_convex(points)) return {points};
    if (winding_of(points) < 0) std::ranges::reverse(points);
    std::vector<Ring> rings = triangles_of(points);
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> ring_of_edge;
    const auto claim_edges = [&](std::size_t ring) {
        for (std::size_t i = 0; i < rings[ring].size(); ++i)
            ring_of_edge[{rings[ring][i], rings[ring][(i + 1) % rings[ring].size()]}] = ring;
    };
    for (std::size_t ring = 0; ring < rings.size(); ++ring) claim_edges(ring);
    for (const auto& [edge, ring] : ring_of_edge) {
        const auto other = ring_of_edge.find({edge.second, edge.first});
        if (edge.first > edge.second || other == ring_of_edge.end()) continue;
        if (std::optional<Ring> merged =
                merged_if_convex(points, rings[ring], rings[other->second], edge.first, edge.second)) {
            rings[other->second].clear();
            rings[ring] = std::move(*merged);
            claim_edges(ring);
        }
    }
    std::vector<Polygon> parts;
    for (const Ring& ring : rings) {
        if (ring.empty()) continue;
        parts.emplace_back();
        for (const std::size_t index : ring) parts.back().push_back(points[index]);
    }
    return parts;
}

}  // namespace moonbeam
