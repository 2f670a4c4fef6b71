#include "core/collision/outlines/overlap.hpp"

#include <doctest/doctest.h>

#include "tests/support/levels.hpp"

namespace moonbeam::test {

TEST_CASE("a piece intrudes by crossing or lying inside but not by touching") {
    const Outline square{{{0, 0}, {10, 0}, {10, 10}, {0, 10}}, true};
    CHECK(intrudes({{{-5, 5}, {5, 5}}}, square));
    CHECK(intrudes({{{2, 2}, {8, 3}}}, square));
    CHECK(intrudes({{{-5, -5}, {15, 15}}}, square));
    CHECK(intrudes({{{0, 0}, {10, 10}}}, square));
    CHECK(intrudes({{{5, 5}}}, square));
    CHECK(intrudes(square, square));
    CHECK_FALSE(intrudes({{{-5, 5}, {5e-7, 5}}}, square));
    CHECK_FALSE(intrudes({{{-5, 0}, {15, 0}}}, square));
    CHECK_FALSE(intrudes({{{-5, 5}, {5, -5}}}, square));
    CHECK_FALSE(intrudes({{{10, 0}, {20, 0}, {20, 10}, {10, 10}}, true}, square));
}

TEST_CASE("chains cross at their joints too") {
    const Outline vee{{{0, 0}, {5, 5}, {10, 0}}};
    CHECK(intrudes({{{5, 0}, {5, 10}}}, vee));
    CHECK(intrudes({{{5, 0}, {5, 5}, {7, 10}}}, vee));
    CHECK_FALSE(intrudes({{{0, 5}, {10, 5}}}, vee));
    CHECK_FALSE(intrudes({{{0, 10}, {5, 5}, {10, 10}}}, vee));
}

TEST_CASE("a polygon that crosses itself is found") {
    const auto crossing_of = [](const Outline& outline) {
        std::size_t tests = 1000;
        const std::optional<RingCrossing> crossing = find_self_crossing(outline, tests);
        return crossing ? std::optional(crossing->where) : std::nullopt;
    };
    CHECK(crossing_of({{{0, 0}, {10, 10}, {10, 0}, {0, 10}}, true}) == Vec2{5, 5});
    CHECK(crossing_of({{{0, 0}, {5, 5}, {10, 10}, {10, 0}, {0, 10}}, true}) == Vec2{5, 5});
    CHECK_FALSE(crossing_of({{{0, 0}, {10, 0}, {10, 10}, {5, 5}, {0, 10}}, true}));
    CHECK_FALSE(crossing_of({{{0, 0}, {10, 0}, {10, 10}, {0, 0}}, true}));
}

}  // namespace moonbeam::test
