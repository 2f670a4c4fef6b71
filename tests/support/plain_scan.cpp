#include "tests/support/plain_scan.hpp"

namespace moonbeam::test {
namespace {

// A lone point has one edge of no length.
template <class Visit>
void scan_edges(const PlainShape& shape, const Visit& visit) {
    const Polygon& points = shape.points;
    for (std::size_t i = 1; i < points.size(); ++i) visit(Segment{points[i - 1], points[i]});
    if (shape.closed || points.size() == 1) visit(Segment{points.back(), points.front()});
    for (std::size_t i = 0; i < shape.hole.size(); ++i)
        visit(Segment{shape.hole[i], shape.hole[(i + 1) % shape.hole.size()]});
}

double squared_gap(const Segment& edge, Vec2 point) {
    const Vec2 along = edge.b - edge.a;
    if (dot(point - edge.a, along) <= 0) return dot(point - edge.a, point - edge.a);
    if (dot(point - edge.b, along) >= 0) return dot(point - edge.b, point - edge.b);
    const double area = cross(along, point - edge.a);
    return area / dot(along, along) * area;
}

// For edges that cross, how near an end is to the other edge's line. For others, minus their distance.
double depth_of_edges(const Segment& p, const Segment& q) {
    const auto straddle = [](const Segment& line, const Segment& other) {
        const double from = cross(line.b - line.a, other.a - line.a);
        const double to = cross(line.b - line.a, other.b - line.a);
        return (from < 0 && to > 0) || (from > 0 && to < 0)
                   ? std::min(std::abs(from), std::abs(to)) / distance(line.a, line.b)
                   : 0;
    };
    const double crossing = std::min(straddle(p, q), straddle(q, p));
    // Rounding can make edges on one line seem to cross, however far apart they are.
    const Vec2 along = p.b - p.a;
    const bool share_a_stretch = std::max(dot(q.a - p.a, along), dot(q.b - p.a, along)) >= 0 &&
                                 std::min(dot(q.a - p.b, along), dot(q.b - p.b, along)) <= 0;
    if (crossing > 0 && share_a_stretch) return crossing;
    return -std::sqrt(
        std::min({squared_gap(p, q.a), squared_gap(p, q.b), squared_gap(q, p.a), squared_gap(q, p.b)}));
}

double depth_in_core(const PlainShape& shape, Vec2 point) {
    bool inside = false;
    double least = infinity;
    scan_edges(shape, [&](const Segment& edge) {
        const auto [a, b] = edge;
        least = std::min(least, squared_gap(edge, point));
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    });
    return inside && shape.closed ? std::sqrt(least) : -std::sqrt(least);
}

// The deepest of the corners and the edges' middles of `b`.
double deepest_point_within(const PlainShape& a, const PlainShape& b) {
    if (!a.closed) return -infinity;
    double deepest = depth_in_core(a, b.points.front());
    scan_edges(b, [&](const Segment& edge) {
        deepest = std::max({deepest, depth_in_core(a, edge.b), depth_in_core(a, (edge.a + edge.b) / 2)});
    });
    return deepest;
}

double deepest_corner_path(const PlainShape& still, const PlainShape& mover, Vec2 travel) {
    double deepest = -infinity;
    for (const Polygon* ring : {&mover.points, &mover.hole}) {
        for (const Vec2 corner : *ring) {
            scan_edges(still, [&](const Segment& edge) {
                deepest = std::max(deepest, depth_of_edges(edge, {corner, corner + travel}));
            });
        }
    }
    return deepest + still.radius + mover.radius;
}

}  // namespace

PlainShape PlainShape::placed(const Transform& transform) const {
    PlainShape copy = *this;
    const Vec2 turn = direction_of(transform.angle);
    for (Polygon* ring : {&copy.points, &copy.hole}) {
        for (Vec2& point : *ring) point = transform.position + rotated(point, turn);
    }
    return copy;
}

double depth_at_least(const PlainShape& a, const PlainShape& b) {
    double depth = -infinity;
    scan_edges(a, [&](const Segment& p) {
        scan_edges(b, [&](const Segment& q) { depth = std::max(depth, depth_of_edges(p, q)); });
    });
    return std::max({depth, deepest_point_within(a, b), deepest_point_within(b, a)}) + a.radius + b.radius;
}

double depth_of_point(const PlainShape& shape, Vec2 point) {
    return depth_in_core(shape, point) + shape.radius;
}

double overlap_along(const PlainShape& a, const PlainShape& b, Vec2 direction) {
    double end_of_a = -infinity;
    double start_of_b = infinity;
    for (const Vec2 point : a.points) end_of_a = std::max(end_of_a, dot(point - a.points[0], direction));
    for (const Vec2 point : b.points) start_of_b = std::min(start_of_b, dot(point - a.points[0], direction));
    return end_of_a - start_of_b + a.radius + b.radius;
}

double convex_depth(const PlainShape& a, const PlainShape& b) {
    const double at_least = depth_at_least(a, b);
    if (at_least < a.radius + b.radius && !(a.closed || b.closed)) return at_least;
    double least = infinity;
    const auto try_edge = [&](const Segment& edge) {
        if (edge.a == edge.b) return;
        const Vec2 normal = left_of(normalized(edge.b - edge.a));
        least = std::min({least, overlap_along(a, b, normal), overlap_along(a, b, -normal)});
    };
    scan_edges(a, try_edge);
    scan_edges(b, try_edge);
    // The edges' axes give the depth of cores that overlap, and understate a gap between cores.
    return least > a.radius + b.radius && least != infinity ? least : at_least;
}

double depth_on_the_way(const PlainShape& a, const PlainShape& b, Vec2 travel) {
    double deepest = std::max(deepest_corner_path(a, b, travel), deepest_corner_path(b, a, -travel));
    // A corner may go in exactly through a corner, and so cross no edge.
    for (const double fraction : {0.31, 0.53, 0.79, 1.0})
        deepest = std::max(deepest, depth_at_least(a, b.moved(travel * fraction)));
    return deepest;
}

bool is_simple_polygon(Polygon points) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.front() == points.back()) points.pop_back();
    const std::size_t count = points.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Segment edge{points[i], points[(i + 1) % count]};
        const Vec2 onwards = points[(i + 2) % count] - edge.b;
        if (cross(edge.b - edge.a, onwards) == 0 && dot(edge.b - edge.a, onwards) < 0) return false;
        for (std::size_t j = i + 2; j + 1 < i + count; ++j) {
            if (depth_of_edges(edge, {points[j % count], points[(j + 1) % count]}) >= 0) return false;
        }
    }
    return count >= 3;
}

}  // namespace moonbeam::test
