#include <doctest/doctest.h>

#include <moonbeam/collision.hpp>

#include "tests/support/shapes.hpp"

namespace moonbeam::test {
namespace {

constexpr int seeded_pairs = under_sanitizer ? 60 : 600;

Collider moved_by(const Collider& shape, Vec2 move) {
    return shape.placed({shape.transform().position + move, shape.transform().angle});
}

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

TEST_CASE("distance and closest points agree with trying every pair of edges") {
    Random random(1);
    int apart = 0;
    for (int i = 0; i < 4 * seeded_pairs; ++i) {
        const Collider a = random_collider(random, 2);
        const Collider b = random_collider(random, 2);
        const double expected = clearance(a, b);
        const Collision found = collide(a, b);
        REQUIRE(found.overlaps() == (expected < 0));
        if (expected < 0) continue;
        ++apart;
        CHECK(std::abs(distance(a, b) - expected) < 1e-12);
        CHECK(near(found.on_first + found.normal * expected, found.on_second));
        CHECK(std::abs(clearance(a, Collider::circle(found.on_first + found.normal * (expected / 2), 0)) -
                       expected / 2) < 1e-9);
    }
    CHECK(apart > seeded_pairs);
}

TEST_CASE("the way out parts any two shapes and no shorter move does") {
    Random random(2);
    int overlapping = 0;
    for (int i = 0; i < seeded_pairs; ++i) {
        const Collider a = random_collider(random, 0.7);
        const Collider b = random_collider(random, 0.7);
        const Collision found = collide(a, b);
        if (!found.overlaps()) continue;
        ++overlapping;
        CAPTURE(i);
        REQUIRE(found.shortest);
        // In a notch, going further along the normal may run into something else, so each side is tried.
        double freest = -infinity;
        for (int degrees = 0; degrees < 360; degrees += 3)
            freest = std::max(
                freest, clearance(a, moved_by(b, found.normal * found.depth + direction_of(degrees) * 1e-8)));
        CHECK(freest > -1e-9);
        bool is_shortest = true;
        for (int tries = 0; tries < 100; ++tries) {
            const Vec2 move = direction_of(random.between(0, 360)) *
                              (found.depth * (tries % 2 == 0 ? 0.999 : random.between(0, 1)));
            is_shortest = is_shortest && clearance(a, moved_by(b, move)) <= 0;
        }
        CHECK(is_shortest);
    }
    CHECK(overlapping > seeded_pairs / 2);
}

TEST_CASE("the time of impact with turning agrees with small steps") {
    constexpr int steps = 300;
    Random random(3);
    int hits = 0;
    for (int i = 0; i < seeded_pairs / 2; ++i) {
        const Collider a = random_collider(random, 3);
        const Collider b = random_collider(random, 3);
        const auto end_of = [&](const Collider& shape) {
            return Transform{random.point(-3, 3),
                             shape.transform().angle + (i % 4 == 0 ? 0 : random.between(-400, 400))};
        };
        const Transform a_to = i % 3 == 0 ? a.transform() : end_of(a);
        const Transform b_to = end_of(b);
        const auto clearance_at = [&](double fraction) {
            return clearance(a.placed(part_way(a.transform(), a_to, fraction)),
                             b.placed(part_way(b.transform(), b_to, fraction)));
        };
        const std::optional<FirstTouch> touch = time_of_impact(a, a_to, b, b_to);
        CAPTURE(i);
        CHECK((touch && touch->starts_inside) == (clearance_at(0) < 0));
        if (touch && touch->starts_inside) continue;
        double least = infinity;
        for (int step = 0; step < steps; ++step)
            least = std::min(least, clearance_at((touch ? touch->fraction : 1) * step / steps));
        CHECK(least > 0);
        if (!touch) continue;
        ++hits;
        CHECK(touch->certain);
        CHECK(std::abs(clearance_at(touch->fraction - 1e-10)) < 1e-7);
    }
    CHECK(hits > seeded_pairs / 12);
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

TEST_CASE("each point of a shallow manifold lies in both shapes") {
    Random random(4);
    int points = 0;
    for (int i = 0; i < seeded_pairs; ++i) {
        const Collider a = random_collider(random, 3);
        const Collider far = random_collider(random, 3);
        const Collision gap = collide(a, far);
        if (gap.depth >= 0) continue;
        const Collider b = moved_by(far, gap.normal * (gap.depth - 1e-4));
        for (const Manifold& each : manifolds(a, b)) {
            for (const Manifold::Point& point : each.points) {
                ++points;
                CHECK(clearance(a, Collider::circle(point.at, 1e-4)) <= 0);
                CHECK(clearance(b, Collider::circle(point.at, 1e-4)) <= 0);
            }
        }
    }
    CHECK(points > seeded_pairs / 2);
}

TEST_CASE("a ray at any shape stops where marching along it does") {
    Random random(5);
    int hits = 0;
    for (int i = 0; i < seeded_pairs; ++i) {
        const Collider shape = random_collider(random, 1);
        const Vec2 from = direction_of(random.between(0, 360)) * 4;
        const Vec2 travel = (random.point(-1, 1) - from) * 2;
        double marched = 0;
        for (double gap = 1; gap > 1e-11 && marched <= 1; marched += gap / length(travel))
            gap = std::max(0.0, clearance(shape, Collider::circle(from + travel * marched, 0)));
        const std::optional<CastHit> hit = cast_ray(from, travel, shape);
        REQUIRE(hit.has_value() == (marched <= 1));
        if (!hit) continue;
        ++hits;
        CHECK(near(hit->point, from + travel * marched, 1e-7));
    }
    CHECK(hits > seeded_pairs / 3);
}

}  // namespace
}  // namespace moonbeam::test
