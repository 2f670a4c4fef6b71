#include "core/collision/collider.hpp"
#include <map>
#include <utility>

#include "core/collision/convex_gap.hpp"
#include "core/collision/outlines/ring_fault.hpp"
#include "core/collision/parting.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

Polygon without_repeats(Polygon points) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

bool is_polygon(const Geometry& geometry) {
    return !geometry.chain && geometry.points.size() > 2;
}

std::optional<PolygonFault> fault_of(const Geometry& geometry, const Transform& transform) {
    using Cause = PolygonFault::Cause;
    if (geometry.points.empty()) return PolygonFault{Cause::no_area, {}};
    if (!is_finite(transform.position) || !std::isfinite(transform.angle) || !std::isfinite(geometry.radius))
        return PolygonFault{Cause::not_finite, transform.position};
    if (geometry.radius < 0) return PolygonFault{Cause::negative_radius, geometry.points.front()};
    return is_polygon(geometry) ? polygon_fault(geometry.points) : number_fault(geometry.points);
}

std::optional<PolygonFault> fault_with_holes(const Outline& outline) {
    using Cause = PolygonFault::Cause;
    if (const std::optional<PolygonFault> fault = polygon_fault(outline.points)) return fault;
    if (const std::optional<PolygonFault> fault = number_fault(outline.holes.corners)) return fault;
    if (outline.corner_count() > max_concave_points)
        return PolygonFault{Cause::too_many_points, outline.points.front()};
    for (std::size_t ring = 1; ring < outline.ring_count(); ++ring) {
        if (const std::optional<PolygonFault> fault = polygon_fault(outline.ring(ring)))
            return PolygonFault{Cause::bad_hole, fault->where};
    }
    const std::optional<RingFault> fault = find_ring_fault(outline);
    return fault ? std::optional(PolygonFault{Cause::bad_hole, fault->where}) : std::nullopt;
}

// Exact at the edge's own ends.
Vec2 point_at_height(const Segment& edge, double y) {
    if (y == edge.b.y) return edge.b;
    return {lerp(edge.a, edge.b, (y - edge.a.y) / (edge.b.y - edge.a.y)).x, y};
}

// The edges that pass from `top` to `bottom`, from the left. No corner lies between those heights.
std::vector<std::size_t> edges_across(const Outline& outline, double top, double bottom) {
    std::vector<std::size_t> edges;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        const Bounds box = bounds_of(outline.edge(i));
        if (box.min.y <= top && box.max.y >= bottom) edges.push_back(i);
    }
    std::ranges::stable_sort(edges, {}, [&](std::size_t i) {
        return point_at_height(outline.edge(i), top).x + point_at_height(outline.edge(i), bottom).x;
    });
    return edges;
}

// Convex polygons with level tops and bottoms that tile a closed outline with its holes. It has no fault.
std::vector<Polygon> trapezoids_of(const Outline& outline) {
    std::vector<double> heights(outline.corner_count());
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = outline.corner(i).y;
    std::ranges::sort(heights);
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());

    // A trapezoid goes on downwards for as long as it has the same two sides.
    using Sides = std::pair<std::size_t, std::size_t>;
    std::map<Sides, double> tops;
    std::vector<Polygon> parts;
    for (std::size_t row = 0; row < heights.size(); ++row) {
        stop_if_asked();
        const double y = heights[row];
        double next_y = infinity;
        if (row + 1 < heights.size()) next_y = heights[row + 1];
        const std::vector<std::size_t> edges = edges_across(outline, y, next_y);
        std::map<Sides, double> going_on;
        for (std::size_t i = 1; i < edges.size(); i += 2) {
            const auto above = tops.try_emplace({edges[i - 1], edges[i]}, y).first;
            going_on.insert(tops.extract(above));
        }
        for (const auto& [sides, top] : std::exchange(tops, std::move(going_on))) {
            const Segment left = outline.edge(sides.first);
            const Segment right = outline.edge(sides.second);
            Polygon part = convex_hull(std::array{point_at_height(left, top), point_at_height(right, top),
                                                  point_at_height(right, y), point_at_height(left, y)});
            if (part.size() > 2) parts.push_back(std::move(part));
        }
    }
    return parts;
}

}  // namespace

Collider Collider::cut_up(Geometry geometry, const Transform& transform, const HoleRings& holes) {
    const auto cut = std::make_shared<Cut>();
    const bool closed = is_polygon(geometry);
    cut->corners = closed ? simplified(geometry.points) : without_repeats(geometry.points);
    cut->holes = holes;
    const bool has_holes = !holes.ends.empty();
    if (has_holes || (closed && !is_convex(cut->corners))) {
        for (const Polygon& part :
             has_holes ? trapezoids_of({cut->corners, true, {}, holes}) : convex_parts(cut->corners)) {
            cut->parts.push_back({cut->part_corners.size(), part.size()});
            cut->part_corners.insert(cut->part_corners.end(), part.begin(), part.end());
        }
    } else if (closed || cut->corners.size() == 1) {
        cut->parts = {{0, cut->corners.size()}};
    } else {
        for (std::size_t i = 1; i < cut->corners.size(); ++i) cut->parts.push_back({i - 1, 2});
    }
    if (cut->parts.size() > 1) {
        const std::span<const Vec2> points = closed ? cut->part_corners : cut->corners;
        std::vector<Bounds> boxes;
        boxes.reserve(cut->parts.size());
        for (const Cut::Run& run : cut->parts)
            boxes.push_back(bounds_of(points.subspan(run.first, run.count)));
        cut->tree.reset(boxes);
    }
    Collider made;
    made.radius_ = geometry.radius;
    cut->geometry = std::move(geometry);
    made.cut_ = cut;
    made.place(transform);
    return made;
}

tl::expected<Collider, PolygonFault> Collider::make(Geometry geometry, const Transform& transform) {
    if (const std::optional<PolygonFault> fault = fault_of(geometry, transform))
        return tl::make_unexpected(*fault);
    return cut_up(std::move(geometry), transform);
}

tl::expected<Collider, PolygonFault> Collider::polygon(const Polygon& points) {
    if (points.size() < 3) return tl::make_unexpected(*polygon_fault(points));
    return make({points});
}

tl::expected<Collider, PolygonFault> Collider::of(const Outline& outline) {
    if (outline.arc) return make({{outline.arc->centre}, outline.arc->radius});
    if (!outline.has_holes()) return polygon(outline.points);
    if (const std::optional<PolygonFault> fault = fault_with_holes(outline))
        return tl::make_unexpected(*fault);
    return cut_up({outline.points}, {}, outline.holes);
}

Collider Collider::circle(Vec2 centre, double radius) {
    return cut_up({{centre}, radius}, {});
}

Collider Collider::capsule(Vec2 from, Vec2 to, double radius) {
    return cut_up({{from, to}, radius}, {});
}

void Collider::place(const Transform& transform) {
    if (transform.angle != transform_.angle) turn_ = direction_of(transform.angle);
    transform_ = transform;
    if (placed_.use_count() != 1) placed_ = std::make_shared<Placed>();
    const auto place_all = [&](const Polygon& from, Polygon& to) {
        to.resize(from.size());
        std::ranges::transform(from, to.begin(),
                               [&](Vec2 point) { return transform.position + rotated(point, turn_); });
    };
    place_all(cut_->corners, placed_->core.points);
    place_all(cut_->holes.corners, placed_->core.holes.corners);
    placed_->core.holes.ends = cut_->holes.ends;
    place_all(cut_->part_corners, placed_->part_corners);
    placed_->core.closed = is_polygon(cut_->geometry);
    placed_->bounds = bounds_of(placed_->core.points);
    bounds_ = placed_->bounds.grown(radius_);
}

Collider Collider::placed(const Transform& transform) const {
    Collider copy = *this;
    if (transform != transform_) copy.place(transform);
    return copy;
}

Collider Collider::grown(double margin) const {
    Collider copy = *this;
    copy.radius_ += margin;
    copy.bounds_ = placed_->bounds.grown(copy.radius_);
    return copy;
}

Convex Collider::part(std::size_t index) const {
    const std::span<const Vec2> points =
        placed_->part_corners.empty() ? placed_->core.points : placed_->part_corners;
    return {points.subspan(cut_->parts[index].first, cut_->parts[index].count), {}, radius_};
}

Bounds Collider::unplaced(const Bounds& box) const {
    const Bounds near = box.clipped_to(bounds_).grown(radius_ + rounding_at(bounds_));
    Bounds local;
    for (const Vec2 corner : near.corners()) local.add(unrotated(corner - transform_.position, turn_));
    return local.grown(rounding_at(local));
}

Collision collide_parts(const Collider& a, const Collider& b) {
    Collision deepest{{-infinity}};
    const auto offer = [&](std::size_t i, std::size_t j) {
        const ConvexGap gap = convex_gap(a.part(i), b.part(j));
        if (gap.depth > deepest.depth) deepest = {gap, i, j, gap.on_first, gap.on_second};
    };
    if (a.part_count() == 0 || b.part_count() == 0) return deepest;
    offer(0, 0);
    if (a.part_count() == 1 && b.part_count() == 1) return deepest;
    const auto search = [&](double reach) {
        a.for_each_part_near(b.bounds().grown(reach), [&](std::size_t i) {
            stop_if_asked();
            b.for_each_part_near(bounds_of(a.part(i)).grown(std::clamp(-deepest.depth, 0.0, reach)),
                                 [&](std::size_t j) { offer(i, j); });
        });
    };
    // Near pairs first, so that the far parts of long shapes are never looked at.
    constexpr double first_share = 1.0 / 4096;
    search(0);
    for (double searched = 0, reach = -deepest.depth * first_share; searched < -deepest.depth; reach *= 8) {
        search(reach);
        if (reach == 0) break;
        searched = reach;
    }
    return deepest;
}

Collision collide(const Collider& a, const Collider& b) {
    const Collision deepest = collide_parts(a, b);
    // Placing can open a hairline between two parts.
    const bool apart =
        deepest.depth < 0 && (deepest.depth < -rounding_at(a, b) || !can_slip_between_parts(a, b));
    if (apart || (a.part_count() == 1 && b.part_count() == 1)) return deepest;
    return shortest_parting(a, b, deepest);
}

}  // namespace moonbeam
