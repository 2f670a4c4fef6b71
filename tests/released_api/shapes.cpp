#include "core/collision/broad_phase.hpp"
#include "core/collision/circles_and_boxes.hpp"
#include "core/collision/collider.hpp"
#include "core/collision/contact.hpp"
#include "core/collision/impact.hpp"
#include "core/collision/polygon.hpp"
#include "core/collision/separating_axes.hpp"
#include "core/collision/shape_cast.hpp"
#include "core/geometry/angle.hpp"
#include "core/geometry/arc.hpp"
#include "core/geometry/bounds.hpp"
#include "core/geometry/orientation.hpp"
#include "core/geometry/outline.hpp"
#include "core/geometry/segment.hpp"
#include "core/geometry/vec2.hpp"
#include "tests/released_api/promises.hpp"

namespace user {

using namespace moonbeam;

void use_geometry() {
    const Vec2 v{3, 4};
    EXPECT(v + v - v * 2 == -Vec2{} && v / 2 == lerp({}, v, 0.5) && left_of(v) == Vec2{4, -3});
    EXPECT(dot(v, v) == 25 && cross({1, 0}, v) == 4 && length(v) == 5 && distance(v, Vec2{}) == 5);
    EXPECT(touches(normalized(v), {0.6, 0.8}) && touch_distance == 1e-6 && Ray{v, {1, 0}}.at(2).x == 5);
    EXPECT(wrap_degrees(-90) == 270 && turn_between(350, 10) == 20 && heading_of({0, 1}) == 90);
    EXPECT(unrotated(rotated(v, direction_of(90)), {0, 1}) == v && orientation({}, {1, 0}, v) == 1);

    Bounds box{{0, 0}, {2, 2}};
    box.add(v);
    box.add(bounds_of(Vec2{}, v));
    EXPECT(!box.empty() && box.size() == v && box.centre() == v / 2 && box.nearest_to({infinity, 9}) == v);
    EXPECT(box.contains(v) && box.grown(1).contains(box) && box.clipped_to(box).overlaps(box));
    const Interval inside = clip_line({-1, 1}, {1, 0}, {0, 9}, box);
    EXPECT(!inside.empty() && inside.from == 1 && inside.to == 4);

    const Segment flat{{0, 0}, {8, 0}};
    std::array<SideTest, 4> sides;
    const SegmentMeeting meeting = intersect(flat, {{2, -1}, {2, 1}}, sides);
    EXPECT(meeting.relation == SegmentRelation::crossing && meeting.point == Vec2{2, 0});
    EXPECT(sides[0].sign * sides[0].product > 0 &&
           intersect(flat, flat).relation == SegmentRelation::collinear);
    EXPECT(nearest_fraction(flat, v) == 0.375 && nearest_point(flat, v).x == 3 && distance(flat, v) == 4);
    EXPECT(touches(flat, flat.b) && length(flat) == 8 && bounds_of(flat).max.x == 8 &&
           clip(flat, box)->b.x == 3);

    const Arc half = make_arc({}, 5, 0, 180);
    EXPECT(!half.whole() && half.start().y == -5 && half.end().y == 5 && half.at(0.5).x == 5 &&
           half.spans(v));
    EXPECT(touches(nearest_point(half, v * 2), v) && bounds_of(half).max.x == 5);
    EXPECT(meet_circle(Arc{{}, 5}, {{-9, 4}, {1, 0}})->back() == v);

    const Outline square{{{0, 0}, {8, 0}, {8, 8}, {0, 8}}, true, std::nullopt};
    EXPECT(square.edge_count() == 4 && square.edge(0) == flat && signed_area(square.points) == 64);
    EXPECT(bounds_of(square) == bounds_of(square.points) && encloses(square, v));
    EXPECT(nearest_point(square, v).x == 0 && distance(square, v) == 3);
}

void use_collision() {
    const Polygon square{{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    const Bounds box = bounds_of(square);
    const Circle disc{{5, -1}, 3};
    const Separation apart{-1, {0, 1}};
    EXPECT(!apart.overlaps() && separation(disc, disc).depth == 6 && separation(box, disc).depth == 2);
    EXPECT(separation(box, box).depth == 10 && separation_along(box, box, &Vec2::y).normal.x == 0);

    const Convex convex{square, {}, 0};
    std::vector<AxisTest> axes;
    EXPECT(separation(convex, as_convex(disc)).depth == 2 && shadow_on(convex, {1, 0}, {}).to == 10);
    EXPECT(separation(convex, convex, axes).depth == 10 && axes.at(0).separation().overlaps());
    EXPECT(AxisTest{{}, {1, 0}, {0, 3}, {2, 9}}.separation().depth == 1);
    EXPECT(contact_point(convex, as_convex(disc), {0, -1}).x == 5);
    int normals = 0;
    for_each_edge_normal(convex, [&](Vec2) { ++normals; });
    EXPECT(normals == 4);

    const Polygon ell{{0, 0}, {10, 0}, {10, 4}, {4, 4}, {4, 10}, {0, 10}};
    const std::optional<PolygonFault> fault = polygon_fault(Polygon{{0, 0}, {2, 2}, {2, 0}, {0, 2}});
    EXPECT(side_of_polygon(ell, {8, 8}) == Side::outside && simplified(ell).size() == 6 && !is_convex(ell));
    EXPECT(convex_hull(ell).size() == 5 && convex_parts(ell).size() == 2 && max_concave_points >= 2000);
    EXPECT(fault->cause == PolygonFault::Cause::crosses_itself && fault->where == Vec2{1, 1});
    EXPECT(!describe(fault->cause).empty());

    const Outline outline{square, true};
    const Collider floor = Collider::polygon(square).value();
    const Collision hit = collide(floor, Collider::circle(disc.centre, disc.radius));
    EXPECT(hit.depth == 2 && hit.normal == Vec2{0, -1} && hit.first_part == 0 && hit.second_part == 0);
    EXPECT(Collider::of(outline)->bounds() == box && floor.part_count() == 1 && floor.part(0).radius == 0);

    const Circle mover{{5, -6}, 1};
    const Vec2 down{0, 10};
    std::vector<std::optional<CastHit>> edges;
    const CastHit cast = cast_circle(mover, down, outline, edges).value();
    EXPECT(cast.fraction == 0.5 && cast.point == Vec2{5, 0} && cast.normal.y == -1 && !cast.starts_inside);
    EXPECT(cast_circle(mover, down, outline) && cast_ray({5, -5}, down, outline)->fraction == 0.5);

    std::optional<Impact> first = Impact{0.9, {0, -1}, false};
    keep_earlier(first, impact(mover, down, Segment{{0, 0}, {10, 0}}));
    EXPECT(first->fraction == 0.5 && impact(mover, down, disc, 0)->normal.y == -1);
    EXPECT(impact(mover, down, make_arc(mover.centre, 4, 90, 90))->hollow);
    EXPECT(impact(as_convex(mover), down, convex, 0)->fraction == 0.5);

    BroadPhase broad;
    broad.looks_left = 100;
    const std::span<const BroadPhase::Pair> pairs = broad.reset(std::vector{box, box});
    EXPECT(pairs.size() == 1 && pairs[0].second == 1 && broad.add(box).size() == 2 && broad.cell_size() > 0);
}

}  // namespace user
