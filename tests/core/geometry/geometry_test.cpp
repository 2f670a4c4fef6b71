#include <doctest/doctest.h>

#include <numbers>

#include "core/geometry/angle.hpp"
#include "core/geometry/orientation.hpp"
#include "core/geometry/outline.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {

TEST_CASE("directions and headings agree with the C library in long double") {
    Random random(1);
    for (int i = 0; i < 5000; ++i) {
        const double degrees = random.between(-720, 720);
        const long double radians = degrees * std::numbers::pi_v<long double> / 180;
        const Vec2 exact{static_cast<double>(std::cos(radians)), static_cast<double>(std::sin(radians))};
        REQUIRE(near(direction_of(degrees), exact, 4e-16));
        REQUIRE(std::abs(turn_between(heading_of(exact * 37), degrees)) < 2e-13);
    }
}

TEST_CASE("right angles are exact and any finite angle wraps below 360") {
    CHECK(direction_of(90) == Vec2{0, 1});
    CHECK(direction_of(-180) == Vec2{-1, 0});
    CHECK(direction_of(3600270) == Vec2{0, -1});
    CHECK(heading_of({-3, -3}) == 225);
    CHECK(wrap_degrees(-1e-20) == 0);
    CHECK(wrap_degrees(360) == 0);
    CHECK(length(direction_of(1e300)) == doctest::Approx(1));
}

TEST_CASE("orientation is exact for points one bit off a line") {
    // The points (0.5 + i u, 0.5 + j u) lie right of the diagonal exactly when j > i.
    constexpr double unit = 0x1p-53;
    int naive_mistakes = 0;
    for (int i = 0; i < 64; ++i) {
        for (int j = 0; j < 64; ++j) {
            const Vec2 point{0.5 + i * unit, 0.5 + j * unit};
            const int expected = static_cast<int>(j > i) - static_cast<int>(j < i);
            REQUIRE(orientation(point, {12, 12}, {24, 24}) == expected);
            naive_mistakes += static_cast<int>(
                cross(Vec2{12, 12} - point, Vec2{24, 24} - point) * expected <= 0 && expected != 0);
        }
    }
    CHECK(naive_mistakes > 100);
}

TEST_CASE("two segments cross or touch or are collinear or apart") {
    const Segment diagonal{{0, 0}, {10, 10}};
    CHECK(intersect(diagonal, {{0, 10}, {10, 0}}).relation == SegmentRelation::crossing);
    CHECK(intersect(diagonal, {{0, 10}, {10, 0}}).point == Vec2{5, 5});
    CHECK(intersect(diagonal, {{3, 3}, {9, 0}}).relation == SegmentRelation::touching);
    CHECK(intersect(diagonal, {{20, 0}, {10, 10}}).point == Vec2{10, 10});
    CHECK(intersect(diagonal, {{5, 5}, {20, 20}}).relation == SegmentRelation::collinear);
    CHECK_FALSE(intersect(diagonal, {{5, 5}, {20, 20}}).point);
    CHECK(intersect(diagonal, {{11, 11}, {20, 20}}).relation == SegmentRelation::apart);
    CHECK(intersect({{100, 50}, {100, 500}}, {{0, 300}, {700, 300}}).point == Vec2{100, 300});
}

TEST_CASE("a cast past a segment's end does not hit") {
    CHECK(intersect({{0, 0}, {10, 10}}, {{8, 4}, {13, 15}}).relation == SegmentRelation::apart);
}

TEST_CASE("the segment test agrees with exact fractions on small whole numbers") {
    Random random(2);
    const auto point = [&] {
        return Vec2{static_cast<double>(random.below(7)), static_cast<double>(random.below(7))};
    };
    for (int i = 0; i < 20'000; ++i) {
        const Segment first{point(), point()};
        const Segment second{point(), point()};
        const double scale = cross(first.b - first.a, second.b - second.a);
        const SegmentMeeting meeting = intersect(first, second);
        if (scale == 0) {
            REQUIRE(meeting.relation != SegmentRelation::crossing);
            continue;
        }
        const double s = cross(second.a - first.a, second.b - second.a) / scale;
        const double t = cross(second.a - first.a, first.b - first.a) / scale;
        const auto [low, high] = std::minmax(s, t);
        const SegmentRelation expected = low < 0 || high > 1   ? SegmentRelation::apart
                                         : low > 0 && high < 1 ? SegmentRelation::crossing
                                                               : SegmentRelation::touching;
        REQUIRE(meeting.relation == expected);
        if (meeting.point) REQUIRE(near(*meeting.point, lerp(first.a, first.b, s)));
    }
}

TEST_CASE("an outline is measured along its edges") {
    const Outline triangle{{{0, 0}, {3, 0}, {3, 4}}, true};
    CHECK(perimeter_of(triangle) == 12);
    CHECK(perimeter_of({triangle.points}) == 7);
    CHECK(distance_along(triangle, {3, 1}) == 4);
    CHECK_FALSE(distance_along(triangle, {2, 1}));
    CHECK(reach_from({0, 0}, triangle.points) == 5);
}

TEST_CASE("a polygon encloses its inside but not its border or its notch") {
    const Outline notched{{{0, 0}, {10, 0}, {10, 10}, {5, 5}, {0, 10}}, true};
    CHECK(encloses(notched, {2, 5}));
    CHECK_FALSE(encloses(notched, {5, 8}));
    CHECK_FALSE(encloses(notched, {10, 5}));
    CHECK(signed_area(notched.points) == 75);
}

}  // namespace moonbeam::test
