#include <doctest/doctest.h>

#include "core/collision/circles_and_boxes.hpp"
#include "core/collision/collider.hpp"
#include "core/collision/pair_strategies.hpp"
#include "core/collision/shape_cast.hpp"
#include "core/geometry/angle.hpp"
#include "tests/support/shapes.hpp"

namespace moonbeam::test {
namespace {

Polygon random_convex(Random& random) {
    const Vec2 centre = random.point(-20, 20);
    Polygon cloud(3 + random.below(8));
    for (Vec2& point : cloud) point = centre + random.point(-20, 20);
    Polygon hull = convex_hull(cloud);
    if (random.below(2) == 0) std::ranges::reverse(hull);
    return hull;
}

Polygon random_star(Random& random) {
    const Vec2 centre = random.point(-40, 40);
    Polygon star(5 + random.below(12));
    for (std::size_t i = 0; i < star.size(); ++i) {
        const Vec2 arm = direction_of(360.0 * static_cast<double>(i) / static_cast<double>(star.size())) *
                         random.between(8, 40);
        star[i] = centre + Vec2{std::round(arm.x), std::round(arm.y)};
    }
    return star;
}

// Shapes overlap when the origin is in their Minkowski difference, and as deeply as it lies in there.
double depth_by_difference(const Polygon& a, const Polygon& b) {
    Polygon differences;
    for (const Vec2 p : a) {
        for (const Vec2 q : b) differences.push_back(p - q);
    }
    const Outline hull{convex_hull(differences), true};
    return distance(hull, {}) * (encloses(hull, {}) ? 1 : -1);
}

TEST_CASE("a box inside another leaves by the nearest side and not by their overlap") {
    const Separation boxes = separation(Bounds{{0, 0}, {10, 10}}, Bounds{{1, 4}, {3, 6}});
    CHECK(boxes.normal * boxes.depth == Vec2{-3, 0});
    for (const double scale : {1.0, 0x1p-200, 0x1p200}) {
        const Collision found =
            collide(Collider::polygon(box_corners({}, Vec2{10, 10} * scale)).value(),
                    Collider::polygon(box_corners(Vec2{3, 4} * scale, Vec2{1, 6} * scale)).value());
        CHECK(found.normal * found.depth == Vec2{-3, 0} * scale);
    }
}

TEST_CASE("circles and boxes have the depths of their closed forms") {
    CHECK(separation(Circle{{0, 0}, 4}, Circle{{3, 4}, 2}).depth == 1);
    CHECK_FALSE(separation(Circle{{0, 0}, 3}, Circle{{3, 4}, 2}).overlaps());
    CHECK(separation(Bounds{{0, 0}, {10, 10}}, Circle{{13, 14}, 6}).normal == Vec2{0.6, 0.8});
    CHECK(separation(Bounds{{0, 0}, {10, 10}}, Circle{{5, 9}, 2}).depth == 3);
    CHECK(side_of_polygon(box_corners({}, {4, 4}), {4, 2}) == Side::on_border);
    CHECK(side_of_polygon(box_corners({}, {4, 4}), {-1, 4}) == Side::outside);
}

TEST_CASE("an invalid polygon is flagged and gets no verdict") {
    const auto bow_tie = Collider::polygon({{0, 0}, {10, 10}, {10, 0}, {0, 10}});
    CHECK(bow_tie.error().cause == PolygonFault::Cause::crosses_itself);
    CHECK(bow_tie.error().where == Vec2{5, 5});
    CHECK(Collider::polygon({{0, -9}, {6, 8}, {-9, -3}, {9, -3}, {-6, 8}}).error().cause ==
          PolygonFault::Cause::crosses_itself);
    CHECK(Collider::polygon({{0, 0}, {1, 1}, {3, 3}}).error().cause == PolygonFault::Cause::no_area);
    CHECK(Collider::polygon({{0, 0}, {8, 0}, {8, 8}, {4, 0}, {0, 8}}).error().cause ==
          PolygonFault::Cause::touches_itself);
}

TEST_CASE("separating axes agree with the Minkowski difference") {
    Random random(30);
    int overlapping = 0;
    for (int round = 0; round < 3000; ++round) {
        const Polygon a = random_convex(random);
        const Polygon b = random_convex(random);
        const Separation found = separation(Convex{a}, Convex{b});
        const double expected = depth_by_difference(a, b);
        REQUIRE(found.overlaps() == (expected > 0));
        const Circle ball{b.front(), random.between(1, 15)};
        const double ball_depth = ball.radius + distance(Outline{a, true}, ball.centre) *
                                                    (encloses({a, true}, ball.centre) ? 1 : -1);
        REQUIRE(separation(Convex{a}, as_convex(ball)).depth == doctest::Approx(ball_depth).epsilon(1e-9));
        if (!found.overlaps()) continue;
        ++overlapping;
        REQUIRE(found.depth == doctest::Approx(expected).epsilon(1e-9));
        REQUIRE(std::abs(separation(Convex{a}, Convex{b, found.normal * found.depth}).depth) < 1e-9);
    }
    CHECK(overlapping > 1000);
}

TEST_CASE("convex parts tile a concave polygon and give the verdict of its edges") {
    Random random(31);
    for (int round = 0; round < 500; ++round) {
        const Outline a{random_star(random), true};
        const Outline b{random_star(random), true};
        double area = 0;
        for (const Polygon& part : convex_parts(a.points)) {
            REQUIRE(is_convex(part));
            area += std::abs(signed_area(part));
        }
        REQUIRE(area == doctest::Approx(std::abs(signed_area(a.points))));
        bool meet = encloses(a, b.points[0]) || encloses(b, a.points[0]);
        for (std::size_t i = 0; i < a.edge_count() * b.edge_count(); ++i)
            meet = meet || intersect(a.edge(i / b.edge_count()), b.edge(i % b.edge_count())).point;
        REQUIRE(collide(Collider::of(a).value(), Collider::of(b).value()).overlaps() == meet);
    }
}

TEST_CASE("a cast goes in any direction and says when it starts inside") {
    CHECK(cast_ray({100, 50}, {0, 1000}, {{{0, 300}, {500, 300}}})->point == Vec2{100, 300});
    const Outline square{box_corners({}, {10, 10}), true};
    CHECK(cast_circle({{-20, 5}, 5}, {100, 0}, square)->fraction == 0.15);
    CHECK(near(cast_circle({{-20, -3}, 5}, {100, 0}, square)->normal, {-0.8, -0.6}));
    const CastHit inside = cast_ray({2, 5}, {100, 0}, square).value();
    CHECK(inside.starts_inside);
    CHECK(inside.fraction == 0);
    CHECK(inside.normal == Vec2{-1, 0});
    std::vector<std::optional<CastHit>> steps;
    cast_circle({{-20, 5}, 0}, {100, 0}, square, steps);
    CHECK(std::ranges::count_if(steps, [](const auto& step) { return step.has_value(); }) == 2);
}

TEST_CASE("a moving circle stops where marching first touches the shape") {
    Random random(32);
    int hits = 0;
    for (int round = 0; round < 600; ++round) {
        const Outline shape = round % 2 == 0
                                  ? Outline{random_star(random), true}
                                  : outline_of(arc("a", Wall{}, {}, 40, round, random.between(20, 340)));
        const Circle mover{random.point(-70, 70), random.between(1, 10)};
        const Vec2 travel = random.point(-150, 150);
        const std::optional<CastHit> hit = cast_circle(mover, travel, shape);
        if (hit && hit->starts_inside) continue;
        for (int step = 0; step < 100; ++step)
            REQUIRE(distance(shape, mover.centre + travel * (hit ? hit->fraction : 1) * step / 100) >
                    mover.radius - 1e-9);
        if (hit)
            REQUIRE(distance(shape, mover.centre + travel * hit->fraction) == doctest::Approx(mover.radius));
        hits += hit ? 1 : 0;
    }
    CHECK(hits > 100);
}

TEST_CASE("the broad phase finds exactly the brute-force pairs") {
    Random random(33);
    for (int round = 0; round < 60; ++round) {
        std::vector<Bounds> boxes(1 + random.below(300));
        for (Bounds& box : boxes) {
            box.min = random.point(-300, 300) * (random.below(20) == 0 && round % 3 == 0 ? 1e5 : 1);
            box.max = box.min + random.point(0, random.below(30) == 0 ? 2000 : 30);
        }
        std::vector<PairSearch::Pair> expected;
        std::vector<PairSearch::Pair> found;
        BroadPhase grid;
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            for (std::uint32_t j = i + 1; j < boxes.size(); ++j) {
                if (boxes[i].overlaps(boxes[j])) expected.emplace_back(i, j);
            }
        }
        const std::size_t first = random.below(boxes.size() + 1);
        for (const BroadPhase::Pair& pair : grid.reset(std::span(boxes).first(first))) found.push_back(pair);
        for (std::size_t later = first; later < boxes.size(); ++later) {
            for (const std::uint32_t earlier : grid.add(boxes[later])) found.emplace_back(earlier, later);
        }
        std::ranges::sort(found);
        REQUIRE(found == expected);
    }
}

TEST_CASE("six balls take 36 and 30 and 15 tests and every strategy finds the same contacts") {
    const std::vector<Circle> balls{{{0, 0}, 2},  {{3, 0}, 2},  {{20, 0}, 2},
                                    {{20, 3}, 2}, {{40, 0}, 2}, {{43, 3}, 2}};
    using enum PairStrategy;
    for (const auto& [strategy, tests] :
         {std::pair{all_ordered, 36U}, {without_self, 30U}, {each_once, 15U}, {broad_phase, 3U}}) {
        CHECK(search_pairs(balls, strategy).tests.size() == tests);
        CHECK(search_pairs(balls, strategy).contacts == std::vector<PairSearch::Pair>{{0, 1}, {2, 3}});
    }
}

}  // namespace
}  // namespace moonbeam::test
