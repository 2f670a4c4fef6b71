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

    /// `hull` is clockwise already. Its area may be too small to tell.
    explicit Corners(const Polygon& hull) : points_(hull) {}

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
            // By the step itself, since the two ends of a very short edge round to any order.
            if (walks && cross(edge.b - edge.a, other[j] - other[*far]) < 0) break;
            const double next = inside(j);
            if (!walks && next < furthest) continue;
            furthest = next;
            far = j;
        }
        visit(edge, *far, furthest);
    }
}

struct ShallowestEdge {
    double depth = infinity;
    Segment edge;
    std::size_t corner = 0;  ///< Of the other shape.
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
                if (depth < least.depth) least = {depth, edge, j, first};
            });
    }
    return least;
}

/// The shortest way from an edge to a point.
struct WayFromEdge {
    double squared_length = 0;
    Vec2 foot;
    Vec2 heading;  ///< Of any length.
    bool from_an_end = true;

    /// Just beside an end, the way from the end is as short to the last bit, but its heading is off by far
    /// more.
    double rank() const {
        constexpr double penalty = 1 + 16 * std::numeric_limits<double>::epsilon();
        return from_an_end ? squared_length * penalty : squared_length;
    }
};

// Measured from the nearer end, and with the exact side, so that the heading stays true however small the gap
// is.
WayFromEdge way_from_edge(const Segment& edge, Vec2 point) {
    const Vec2 along = edge.b - edge.a;
    const Vec2 from_a = point - edge.a;
    const Vec2 from_b = point - edge.b;
    const double past_a = dot(from_a, along);
    const double short_of_b = -dot(from_b, along);
    if (past_a <= 0) return {dot(from_a, from_a), edge.a, from_a};
    if (short_of_b <= 0) return {dot(from_b, from_b), edge.b, from_b};
    const Vec2 out = left_of(along) * -orientation(edge.a, edge.b, point);
    const double gap = dot(past_a <= short_of_b ? from_a : from_b, normalized(out));
    return {gap * gap, nearest_point(edge, point), out, false};
}

/// The nearest of the pairs of an edge and a corner that it is offered.
class NearestPair {
public:
    NearestPair(Vec2 on_first, Vec2 on_second)
        : way_{dot(on_second - on_first, on_second - on_first), on_first, on_second - on_first},
          corner_(on_second) {}

    void offer(const Segment& edge, Vec2 corner, bool edge_of_first) {
        const WayFromEdge way = way_from_edge(edge, corner);
        if (way.rank() >= way_.rank()) return;
        way_ = way;
        corner_ = corner;
        edge_of_first_ = edge_of_first;
    }

    /// As if the shapes were apart.
    ConvexGap gap() const {
        const double depth = 0.0 - std::sqrt(way_.squared_length);
        return edge_of_first_ ? ConvexGap{{depth, normalized(way_.heading)}, way_.foot, corner_}
                              : ConvexGap{{depth, normalized(-way_.heading)}, corner_, way_.foot};
    }

private:
    WayFromEdge way_;
    Vec2 corner_;
    bool edge_of_first_ = true;
};

// Takes the sign from the exact test of the edges.
ConvexGap settled_gap(ConvexGap gap, const ShallowestEdge& least, double rounding) {
    if (least.depth == infinity) return gap.depth == 0 ? ConvexGap{{}, gap.on_first, gap.on_second} : gap;
    if (gap.depth >= -rounding) {
        // This close, rounding decides which points are nearest, and the line between them may point
        // anywhere.
        gap.normal = least.normal();
    } else if (least.depth > 0) {
        gap.normal = -gap.normal;
    }
    gap.depth = least.depth > 0 ? std::max(-gap.depth, least.depth) : std::min(gap.depth, least.depth);
    return gap;
}

// The quick way, which trusts the shapes to be convex to the last bit and each face to be one edge. It gives
// nothing if its answer shows that they are not.
std::optional<ConvexGap> gap_by_edges(const Convex& first, const Convex& second, double rounding) {
    const Corners a(first.points, first.offset);
    const Corners b(second.points, second.offset);
    const ShallowestEdge least = shallowest_edge(a, b);
    ConvexGap gap;
    if (least.depth > 0 && least.depth != infinity) {
        const Corners& other = least.of_first ? b : a;
        const Vec2 corner = other[least.corner];
        const Vec2 normal = least.normal();
        const Vec2 move = normal * least.depth;
        // Where two faces lie flat on each other, the corner may be past the edge's end.
        const double along = nearest_fraction(least.edge, corner);
        const Vec2 on_edge = lerp(least.edge.a, least.edge.b, along);
        const Vec2 on_other = least.of_first ? on_edge - move : on_edge + move;
        if ((along == 0 || along == 1) &&
            distance({corner, other[other.before(least.corner)]}, on_other) > rounding &&
            distance({corner, other[other.after(least.corner)]}, on_other) > rounding)
            return std::nullopt;
        const Vec2 on_first = least.of_first ? on_edge : on_other;
        gap = {{least.depth, normal}, on_first, on_first - move};
    } else {
        NearestPair nearest(a[0], b[0]);
        for (const bool of_first : {true, false}) {
            const Corners& other = of_first ? b : a;
            for_each_edge_and_far_corner(
                of_first ? a : b, other, [&](const Segment& edge, std::size_t j, double) {
                    for (const std::size_t near : {j, other.before(j), other.after(j)})
                        nearest.offer(edge, other[near], of_first);
                });
        }
        gap = settled_gap(nearest.gap(), least, rounding);
    }
    const double overlap = shadow_on(first, gap.normal, {}).to - shadow_on(second, gap.normal, {}).from;
    return std::abs(overlap - gap.depth) > rounding ? std::nullopt : std::optional(gap);
}

// Placing a shape rounds its corners, and can turn a very short edge any way round. A hull has no such edge.
Polygon hull_of_placed(const Convex& shape) {
    Polygon placed(shape.points.begin(), shape.points.end());
    for (Vec2& point : placed) point = point + shape.offset;
    return convex_hull(placed);
}

// Calls `visit(edge, corner, edge_of_first)` once round the Minkowski difference of two hulls. It takes their
// edges by direction, so the border is closed in whichever order rounding puts two that are parallel.
template <class Visit>
void for_each_pair_on_the_border(const Polygon& a, const Polygon& b, const Visit& visit) {
    // `a` starts at its least corner, and `b` is subtracted.
    const auto start_of_b = static_cast<std::size_t>(std::ranges::max_element(b) - b.begin());
    for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
        const Segment of_a{a[i % a.size()], a[(i + 1) % a.size()]};
        const Segment of_b{b[(start_of_b + j) % b.size()], b[(start_of_b + j + 1) % b.size()]};
        const bool a_goes_out = of_a.a < of_a.b;
        const bool b_goes_out = of_b.b < of_b.a;
        const bool a_is_next =
            a_goes_out == b_goes_out ? cross(of_a.b - of_a.a, of_b.a - of_b.b) >= 0 : a_goes_out;
        if (j == b.size() || (i < a.size() && a_is_next)) {
            visit(of_a, of_b.a, true);
            ++i;
        } else {
            visit(of_b, of_a.a, false);
            ++j;
        }
    }
}

ConvexGap gap_by_hulls(const Convex& first, const Convex& second, double rounding) {
    const Polygon a = hull_of_placed(first);
    const Polygon b = hull_of_placed(second);
    NearestPair nearest(a.front(), *std::ranges::max_element(b));
    for_each_pair_on_the_border(a, b, [&](const Segment& edge, Vec2 corner, bool of_first) {
        nearest.offer(edge, corner, of_first);
    });
    return settled_gap(nearest.gap(), shallowest_edge(Corners(a), Corners(b)), rounding);
}

}  // namespace

ConvexGap convex_gap(const Convex& a, const Convex& b) {
    const Convex first{a.points};
    const Convex second{b.points, b.offset - a.offset};
    const double rounding = rounding_at(first, second);
    const std::optional<ConvexGap> quick = gap_by_edges(first, second, rounding);
    ConvexGap gap = quick ? *quick : gap_by_hulls(first, second, rounding);
    gap.normal = gap.normal + Vec2{};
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
    Polygon corners;
    for_each_pair_on_the_border(convex_hull(a.points), hull_of_placed({b.points, b.offset - a.offset}),
                                [&](const Segment& edge, Vec2 corner, bool of_first) {
                                    corners.push_back(of_first ? edge.a - corner : corner - edge.a);
                                });
    return convex_hull(corners);
}

}  // namespace moonbeam
