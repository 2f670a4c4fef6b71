#include "core/areas/clipping.hpp"

#include <doctest/doctest.h>

#include <numbers>

#include "core/geometry/outline.hpp"

namespace moonbeam::test {
namespace {

StepRing step_box(Vec2 min, Vec2 max) {
    return clockwise(to_steps(Bounds{min, max}.corners(), 1));
}

double square_steps_in(const StepArea& area) {
    double sum = 0;
    for (const StepRing& ring : area) sum += signed_area(to_units(ring, 1));
    return sum;
}

}  // namespace

TEST_CASE("Clipper's fill rule decides whether rings that overlap enclose what they share") {
    const StepArea overlapping{step_box({0, 0}, {20, 10}), step_box({10, 0}, {30, 10})};
    const StepArea all{step_box({-5, -5}, {50, 50})};
    CHECK(square_steps_in(intersection_of(overlapping, all)) == 300);
    CHECK(square_steps_in(intersection_of(overlapping, all, FillRule::even_odd)) == 200);
}

TEST_CASE("Clipper's pieces of a difference each keep their own holes") {
    const StepArea floor{step_box({0, 0}, {100, 50})};
    const StepArea walls{step_box({40, -5}, {50, 55}), step_box({10, 10}, {20, 20})};
    std::vector<StepArea> rooms = pieces_of_difference(floor, walls);
    REQUIRE(rooms.size() == 2);
    if (rooms[0].size() == 1) std::swap(rooms[0], rooms[1]);
    CHECK(square_steps_in(rooms[0]) == 40 * 50 - 10 * 10);
    CHECK(square_steps_in(rooms[1]) == 50 * 50);
    CHECK(square_steps_in(difference_of(floor, walls)) == 90 * 50 - 10 * 10);
}

TEST_CASE("Clipper's area around a line is a capsule") {
    const StepArea stroke = area_around({{0, 0}, {5000, 0}}, 1000, 1, 0);
    CHECK(square_steps_in(stroke) == doctest::Approx(5000 * 2000 + std::numbers::pi * 1e6).epsilon(1e-3));
}

}  // namespace moonbeam::test
