#include <doctest/doctest.h>

#include "core/collision/outlines/overlap.hpp"
#include "core/collision/outlines/self_meeting.hpp"
#include "core/collision/polygon.hpp"
#include "core/collision/shadow_caster.hpp"
#include "core/geometry/angle.hpp"
#include "tests/support/heavy_levels.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// Flat ovals far from the origin are where rounding makes false peaks.
Polygon random_oval(Random& random) {
    const Vec2 radii{random.between(1, 100), random.below(2) == 0 ? 1e-7 : 50};
    const Vec2 turn = direction_of(random.between(0, 360));
    Polygon points(30 + random.below(200));
    for (Vec2& point : points) {
        const Vec2 round = direction_of(random.between(0, 360));
        point = rotated({round.x * radii.x, round.y * radii.y}, turn);
    }
    Polygon hull = convex_hull(points);
    if (random.below(2) == 0) std::ranges::reverse(hull);
    return hull;
}

// Tries every pair of edges.
bool meets_itself(const Outline& ring) {
    const std::size_t count = ring.edge_count();
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 1; j < count; ++j) {
            const Segment first = ring.edge(i);
            const Segment second = ring.edge(j);
            const SegmentRelation relation = intersect(first, second).relation;
            const bool doubles_back =
                relation == SegmentRelation::collinear && dot(first.b - first.a, second.b - second.a) < 0;
            const bool neighbours = j == i + 1 || j == i + count - 1;
            if (neighbours ? doubles_back : relation != SegmentRelation::apart) return true;
        }
    }
    return false;
}

// On a coarse grid, so that upright edges, straight corners and touches are common.
Outline random_grid_ring(Random& random) {
    Outline ring{{}, true};
    const std::size_t count = 3 + random.below(8);
    while (ring.points.size() < count || ring.points.front() == ring.points.back()) {
        const Vec2 point{static_cast<double>(random.below(6)), static_cast<double>(random.below(6))};
        if (ring.points.empty() || point != ring.points.back()) ring.points.push_back(point);
    }
    return ring;
}

TEST_CASE("walking round a convex shape casts the same shadows as looking at every corner") {
    Random random(1);
    int different = 0;
    for (int round = 0; round < 200; ++round) {
        const Polygon oval = random_oval(random);
        const Convex shape{oval, random.point(-1e6, 1e6), static_cast<double>(random.below(2))};
        const Vec2 origin = round % 2 == 0 ? shape.offset : Vec2{};
        ShadowCaster caster(shape, origin);
        const auto compare = [&](Vec2 axis) {
            const Interval walked = caster.on(axis);
            const Interval scanned = shadow_on(shape, axis, origin);
            if (walked.from != scanned.from || walked.to != scanned.to) ++different;
        };
        for_each_edge_normal(shape, compare);
        for (int jump = 0; jump < 20; ++jump) compare(direction_of(random.between(0, 360)));
    }
    CHECK(different == 0);
}

TEST_CASE("polygons of many points overlap as the circles that they follow") {
    const Level level = convex_walls(5000);
    const Outline left = outline_of(level.objects[0]);
    const Outline right = outline_of(level.objects[1]);
    const double apart = distance(level.objects[0].position, level.objects[1].position);
    CHECK(separation(Convex{left.points}, Convex{right.points}).depth ==
          doctest::Approx(300 - apart).epsilon(1e-5));
}

TEST_CASE("the sweep finds that a polygon meets itself exactly when some pair of edges does") {
    Random random(2);
    int simple = 0;
    int wrong = 0;
    for (int round = 0; round < 20'000; ++round) {
        const Outline ring = random_grid_ring(random);
        const bool meets = meets_itself(ring);
        if (!meets) ++simple;
        if (meets != (any_self_meeting(ring.points).relation != SegmentRelation::apart)) ++wrong;
    }
    CHECK(wrong == 0);
    CHECK(simple > 2000);
}

TEST_CASE("a star of many spikes is cleared without pairing its edges, and one bent spike is found") {
    Outline star = outline_of(star_wall(4000).objects[0]);
    std::size_t tests_left = 1;
    CHECK_FALSE(find_self_crossing(star, tests_left));
    CHECK(tests_left == 1);
    std::swap(star.points[1000], star.points[1002]);
    const std::optional<RingCrossing> crossing = find_self_crossing(star, tests_left);
    REQUIRE(crossing);
    CHECK(distance(star.edge(999), crossing->where) < 1);
}

}  // namespace
}  // namespace moonbeam::test
