#include <doctest/doctest.h>

#include <moonbeam/collision.hpp>
#include <numbers>

#include "tests/support/shapes.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("a circle deep in an L leaves by the outside and not by an inner cut") {
    const Collider ell = Collider::polygon({{0, 0}, {10, 0}, {10, 4}, {4, 4}, {4, 10}, {0, 10}}).value();
    const Collision found = collide(ell, Collider::circle({2, 2}, 0.5));
    CHECK(found.depth == doctest::Approx(2.5).epsilon(1e-12));
    CHECK((near(found.normal, {-1, 0}) || near(found.normal, {0, -1})));
}

TEST_CASE("a gap is the true distance and a touch is exactly 0") {
    const auto unit_box = [](Vec2 at) { return Collider::polygon(box_corners(at, at + Vec2{1, 1})).value(); };
    CHECK(collide(unit_box({0, 0}), unit_box({4, 5})).depth == -5);
    const Polygon left{{0, 0}, {1, 0}};
    const Polygon right{{5, 0}, {6, 0}};
    CHECK(separation(Convex{left}, Convex{right}).depth == -4);
    CHECK(collide(Collider::polygon({{2, 0}, {0, 0}, {3, 1}}).value(),
                  Collider::polygon({{3, 1}, {2, 1}, {0, 0}}).value())
              .depth == 0);
}

TEST_CASE("a ray that leaves a box or grazes it misses as it does a circle") {
    const Outline square{box_corners({0, 0}, {10, 10}), true};
    CHECK_FALSE(cast_ray({5, 0}, {0, -5}, square));
    CHECK_FALSE(cast_ray({-5, 0}, {20, 0}, square));
    CHECK_FALSE(cast_ray({-5, 5}, {10, -10}, square));
    CHECK_FALSE(cast_ray({-5, 0}, {20, 0}, Collider::circle({5, 5}, 5)));
    CHECK(cast_ray({5, 0}, {0, 5}, square).value().normal == Vec2{0, -1});
    CHECK(cast_ray({-5, -5}, {10, 10}, square).value().fraction == 0.5);
}

TEST_CASE("a NaN is a fault and no confident answer") {
    const Polygon broken{{0, 0}, {1, 0}, {std::nan(""), 1}};
    const Polygon sound{{0, 0}, {1, 0}, {0, 1}};
    CHECK(Collider::polygon(broken).error().cause == PolygonFault::Cause::not_finite);
    CHECK(Collider::make({sound}, {{infinity, 0}}).error().cause == PolygonFault::Cause::not_finite);
    CHECK(Collider::make({sound, -1}).error().cause == PolygonFault::Cause::negative_radius);
    CHECK(std::isnan(separation(Convex{broken}, Convex{sound}).depth));
}

TEST_CASE("a capsule's impact counts its radius and its round end") {
    const Polygon spine{{0, -1}, {0, 1}};
    const Polygon wall = box_corners({5, -9}, {6, 9});
    CHECK(impact(Convex{spine, {}, 0.5}, {10, 0}, Convex{wall}).value().fraction == doctest::Approx(0.45));
    // The corner is 0.3 past the spine's end, so the round end reaches it from 0.4 away.
    const Polygon ledge = box_corners({5, 1.3}, {6, 9});
    CHECK(impact(Convex{spine, {}, 0.5}, {10, 0}, Convex{ledge}).value().fraction == doctest::Approx(0.46));
}

TEST_CASE("a box meets a tilted floor when its lowest corner does") {
    const Collider floor = Collider::polygon(box_corners({-20, 0}, {20, 1})).value().placed({{}, 20});
    const Collider crate =
        Collider::polygon(box_corners({-0.5, -0.5}, {0.5, 0.5})).value().placed({{-3, -4}});
    const Vec2 up{std::sin(std::numbers::pi / 9), -std::cos(std::numbers::pi / 9)};
    const FirstTouch touch = time_of_impact(floor, floor.transform(), crate, {{-2, 3.5}}).value();
    CHECK(touch.fraction == doctest::Approx(dot({-3.5, -3.5}, up) / -dot({1, 7.5}, up)).epsilon(1e-12));
    CHECK(near(touch.normal, up));
}

TEST_CASE("shapes with no thickness meet face on and do not slip between convex parts") {
    const Collider wall = Collider::capsule({0, -2}, {0, 2}, 0);
    const Collider stick = Collider::capsule({-1, -1}, {-1, 1}, 0);
    const FirstTouch touch = time_of_impact(wall, {}, stick, {{4, 0}}).value();
    CHECK(touch.fraction == 0.25);
    CHECK(touch.normal == Vec2{-1, 0});
    CHECK(impact(stick.part(0), {4, 0}, wall.part(0)).value().fraction == 0.25);
    // Whichever way the L is cut, the cut starts at its inner corner.
    const Collider ell = Collider::polygon({{0, 0}, {10, 0}, {10, 4}, {4, 4}, {4, 10}, {0, 10}}).value();
    CHECK(time_of_impact(ell, {}, Collider::circle({6, 6}, 0), {{-4, -4}}).value().fraction ==
          doctest::Approx(0.5));
}

TEST_CASE("a ball that cuts into an arc from its open side meets the hollow") {
    // The lower half of a circle. The ball's centre is stopped 4 from the middle, at y = 2.4.
    const Arc bowl = make_arc({}, 5, 90, 180);
    const Impact hit = impact(Circle{{3.2, -3.5}, 1}, {0, 6.5}, bowl).value();
    CHECK(hit.fraction == doctest::Approx(5.9 / 6.5));
    CHECK(near(hit.normal, {-0.8, -0.6}));
}

TEST_CASE("a bar that turns a quarter meets a ball at the angle of the closed form") {
    const Collider bar = Collider::capsule({0, 0}, {10, 0}, 0);
    const Collider ball = Collider::circle({0, 6}, 3);
    // It touches when it is asin(3 / 6) short of the ball's centre.
    CHECK(time_of_impact(bar, {{}, 90}, ball, {}).value().fraction ==
          doctest::Approx(60.0 / 90).epsilon(1e-9));
    CHECK_FALSE(time_of_impact(bar, {{}, -90}, ball, {}));
}

TEST_CASE("a box that hangs over an edge presses on it with two points") {
    const Collider floor = Collider::polygon(box_corners({0, 0}, {10, 1})).value();
    const Collider crate = Collider::polygon(box_corners({8, -2}, {12, 0.25})).value();
    const Manifold found = manifolds(floor, crate).at(0);
    CHECK(found.normal == Vec2{0, -1});
    REQUIRE(found.points.size() == 2);
    CHECK(bounds_of(found.points[0].at, found.points[1].at) == Bounds{{8, 0.125}, {10, 0.125}});
    CHECK(found.points[1].depth == 0.25);
    CHECK(manifolds(floor, Collider::capsule({2, -0.4}, {5, -0.4}, 0.5)).at(0).points.size() == 2);
    CHECK(manifolds(floor, Collider::capsule({2, -0.4}, {5, -3}, 0.5)).at(0).points.size() == 1);
}

}  // namespace
}  // namespace moonbeam::test
