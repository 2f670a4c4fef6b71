#include "core/collision/convex_gap.hpp"

#include "core/geometry/orientation.hpp"

namespace moonbeam {
namespace {

/// A shape's corners, clockwise on screen whichever way they were listed.
class Corners {
public:
    Corners(std::span<const Vec2> points, Vec2 offset) : points_(points), offset_(offset) {
        double area = 0;
        for (std::size_t i = 2; i < points.size(); ++i)
            area += cross(points[i - 1] - points[0], points[i] - points[0]);
        reversed_ = area < 0;
    }

    std::size_t size() const { return points_.size(); }
    std::size_t after(std::size_t i) const { return i + 1 == size() ? 0 : i + 1; }
    std::size_t before(std::size_t i) const { return (i == 0 ? size() : i) - 1; }
    Vec2 operator[](std::size_t i) const { return points_[reversed_ ? size() - 1 - i : i] + offset_; }

private:
    std::span<const Vec2> points_;
    Vec2 offset_;
    bool reversed_ = false;
};

// Each edge with the corner of `other` that is furthest inside it. Between two shapes, these pairs trace the
// whole border of the Minkowski difference.
template <class Visit>
void for_each_edge_and_far_corner(const Corners& shape, const Corners& other, const Visit& visit) {
    constexpr std::size_t most_corners_scanned = 8;
    const bool scans = std::min(shape.size(), other.size()) <= most_corners_scanned;
    std::optional<std::size_t> far;
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const Segment edge{shape[i], shape[shape.after(i)]};
        if (edge.a == edge.b) continue;
        const auto inside = [&](std::size_t j) { return cross(edge.b - edge.a, other[j] - edge.a); };
        const bool walks = far && !scans;
        far = far.value_or(0);
        double furthest = inside(*far);
        for (std::size_t steps = 1, j = other.after(*far); steps < other.size();
             ++steps, j = other.after(j)) {
            const double next = inside(j);
            if (walks && next < furthest) break;
            if (next < furthest) continue;
            furthest = next;
            far = j;
        }
        visit(edge, *far, furthest);
    }
}

struct ShallowestEdge {
    double depth = infinity;
    Segment edge;
    Vec2 corner;
    bool of_first = true;

    Vec2 normal() const { return left_of(normalized(edge.b - edge.a)) * (of_first ? 1 : -1) + Vec2{}; }
};

ShallowestEdge shallowest_edge(const Corners& a, const Corners& b) {
    ShallowestEdge least;
    for (const bool first : {true, false}) {
        const Corners& other = first ? b : a;
        for_each_edge_and_far_corner(
            first ? a : b, other, [&](const Segment& edge, std::size_t j, double area) {
                double depth = area / length(edge);
                if (depth > least.depth && least.depth <= 0) return;
                // Rounding may have picked a neighbour of the furthest corner, or given the wrong sign.
                int sign = orientation(edge.a, edge.b, other[j]);
                for (const std::size_t near : {other.before(j), other.after(j)}) {
                    if (sign <= 0) sign = std::max(sign, orientation(edge.a, edge.b, other[near]));
                }
                if (depth * sign <= 0) depth = sign * std::numeric_limits<double>::min();
                if (depth < least.depth) least = {depth, edge, other[j], first};
            });
    }
    return least;
}

// For shapes that do not overlap.
ConvexGap nearest_of(const Corners& a, const Corners& b) {
    ConvexGap nearest{{0, normalized(b[0] - a[0])}, a[0], b[0]};
    double least = dot(b[0] - a[0], b[0] - a[0]);
    for (const bool first : {true, false}) {
        const Corners& other = first ? b : a;
        for_each_edge_and_far_corner(first ? a : b, other, [&](const Segment& edge, std::size_t j, double) {
            for (const Vec2 corner : {other[j], other[other.before(j)], other[other.after(j)]}) {
                const double along = nearest_fraction(edge, corner);
                const Vec2 foot = along == 1 ? edge.b : lerp(edge.a, edge.b, along);
                Vec2 between = corner - foot;
                const bool beside = along > 0 && along < 1;
                if (beside) {
                    // The edge's own normal stays true however small the gap is.
                    const Vec2 out = left_of(normalized(edge.b - edge.a));
                    between =
                        orientation(edge.a, edge.b, corner) == 0 ? Vec2{} : out * dot(corner - edge.a, out);
                }
                if (dot(between, between) >= least) continue;
                least = dot(between, between);
                nearest = first ? ConvexGap{{0, normalized(between)}, foot, corner}
                                : ConvexGap{{0, normalized(-between)}, corner, foot};
            }
        });
    }
    nearest.depth = 0.0 - std::sqrt(least);
    return nearest;
}

ConvexGap core_gap(const Corners& a, const Corners& b) {
    const ShallowestEdge least = shallowest_edge(a, b);
    const bool has_edges = least.depth != infinity;
    if (has_edges && least.depth > 0) {
        const Vec2 normal = least.normal();
        // Where two faces lie flat on each other, the corner may be past the edge's end.
        const Vec2 on_edge = nearest_point(least.edge, least.corner);
        const Vec2 on_first = least.of_first ? on_edge : on_edge + normal * least.depth;
        return {{least.depth, normal}, on_first, on_first - normal * least.depth};
    }
    ConvexGap gap = nearest_of(a, b);
    if (gap.depth == 0) gap.normal = has_edges ? least.normal() : Vec2{1, 0};
    if (has_edges) gap.depth = std::min(gap.depth, least.depth);
    gap.normal = gap.normal + Vec2{};
    return gap;
}

}  // namespace

ConvexGap convex_gap(const Convex& a, const Convex& b) {
    ConvexGap gap = core_gap({a.points, {}}, {b.points, b.offset - a.offset});
    // The larger radius first, because that step cancels and so is nearly exact.
    gap.depth = gap.depth + std::max(a.radius, b.radius) + std::min(a.radius, b.radius);
    gap.on_first = gap.on_first + a.offset + gap.normal * a.radius;
    gap.on_second = gap.on_second + a.offset - gap.normal * b.radius;
    return gap;
}

double depth_along_faces(const Convex& a, const Convex& b) {
    return shallowest_edge({a.points, {}}, {b.points, b.offset - a.offset}).depth;
}

Polygon minkowski_difference(const Convex& a, const Convex& b) {
    const Corners first(a.points, {});
    const Corners second(b.points, b.offset - a.offset);
    Polygon corners{first[0] - second[0]};
    for_each_edge_and_far_corner(first, second, [&](const Segment& edge, std::size_t j, double) {
        corners.insert(corners.end(), {edge.a - second[j], edge.b - second[j]});
    });
    for_each_edge_and_far_corner(second, first, [&](const Segment& edge, std::size_t i, double) {
        corners.insert(corners.end(), {first[i] - edge.a, first[i] - edge.b});
    });
    return convex_hull(corners);
}

}  // namespace moonbeam
