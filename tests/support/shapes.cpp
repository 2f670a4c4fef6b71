#include "tests/support/shapes.hpp"

namespace moonbeam::test {
namespace {

Outline described_outline(const Collider& shape) {
    const Geometry& geometry = shape.geometry();
    Outline outline{geometry.points, !geometry.chain && geometry.points.size() > 2};
    if (outline.points.size() == 1) outline.points.push_back(outline.points.front());
    for (Vec2& point : outline.points) point = shape.transform().apply(point);
    return outline;
}

bool holds_by_crossings(const Outline& outline, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; outline.closed && i < outline.edge_count(); ++i) {
        const auto [a, b] = outline.edge(i);
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

}  // namespace

Polygon box_corners(Vec2 min, Vec2 max) {
    return {min, {max.x, min.y}, max, {min.x, max.y}};
}

Collider random_collider(Random& random, double spread) {
    enum Sort : std::uint8_t { disc, line, open_chain, convex, concave, sorts };
    const std::size_t sort = random.below(sorts);
    Geometry geometry{.radius = sort == disc || random.below(2) == 0 ? random.between(0.05, 0.5) : 0,
                      .chain = sort == open_chain};
    const std::size_t count = sort == disc ? 1 : sort == line ? 2 : 4 + random.below(6);
    for (std::size_t i = 0; i < count; ++i) {
        const double turn = (static_cast<double>(i) + random.between(0, 0.6)) / static_cast<double>(count);
        geometry.points.push_back(direction_of(360 * turn) * (sort == convex ? 1 : random.between(0.3, 1.2)));
    }
    if (random.below(2) == 0) std::ranges::reverse(geometry.points);
    return Collider::make(geometry, {random.point(-spread, spread), random.between(-360, 360)}).value();
}

double clearance(const Collider& a, const Collider& b) {
    constexpr double cores_overlap = -1e-6;
    const Outline first = described_outline(a);
    const Outline second = described_outline(b);
    double least = infinity;
    if (holds_by_crossings(first, second.points[0]) || holds_by_crossings(second, first.points[0]))
        least = cores_overlap;
    for (std::size_t i = 0; i < first.edge_count(); ++i) {
        for (std::size_t j = 0; j < second.edge_count(); ++j) {
            const Segment p = first.edge(i);
            const Segment q = second.edge(j);
            const auto straddles = [](const Segment& line, const Segment& other) {
                return cross(line.b - line.a, other.a - line.a) * cross(line.b - line.a, other.b - line.a) <
                       0;
            };
            if (straddles(p, q) && straddles(q, p)) least = cores_overlap;
            least = std::min({least, distance(p, q.a), distance(p, q.b), distance(q, p.a), distance(q, p.b)});
        }
    }
    return least - a.radius() - b.radius();
}

}  // namespace moonbeam::test
