#include "core/check/interruptions.hpp"

#include <doctest/doctest.h>

#include "core/game/still.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// The cloud goes 100 down and up again at 60 a second, and is on the beam while it is 19.5 to 59.5 down. So
// the beam is free from tick 60 to tick 140.
Level under_passing_cloud(double hold) {
    return level_of({light("l", {100, 100}), house("home", {700, 100}, hold),
                     with_motion(box("puff", Wall{true}, {400, 60.5}, {80, 40}), {.path = {{0, 100}}})});
}

Object gate_at(std::string id, Vec2 middle, Gate gate) {
    return chain(std::move(id), std::move(gate), {middle - Vec2{0, 40}, middle + Vec2{0, 40}});
}

}  // namespace

TEST_CASE("a house that is never lit for long enough names what cuts its light") {
    const std::vector<Interruption> found = find_interruptions(under_passing_cloud(2));
    REQUIRE(found.size() == 1);
    CHECK(found.front().house == 1);
    CHECK(found.front().text ==
          "It needs 2.00 s of unbroken light. The longest in the first 62 s lasts 1.35 s, and ends at tick "
          "141. "
          "A beam is heading for it, but the cloud \"puff\" blocks it at (360, 100).");
    CHECK(find_interruptions(under_passing_cloud(1.35)).empty());
    CHECK(find_interruptions(corner_puzzle()).empty());
}

TEST_CASE("in a still a chain of gates has answered and one that flickers does no harm") {
    const Level level = level_of(
        {light("l1", {100, 100}), circle("s1", Switch{"a"}, {700, 100}, 20), light("l2", {100, 300}),
         gate_at("g1", {400, 300}, {"a"}), circle("s2", Switch{"b"}, {700, 300}, 20), light("l3", {100, 500}),
         gate_at("g2", {400, 500}, {"b"}), house("home", {700, 500}), light("l4", {100, 700}),
         gate_at("flickers", {400, 700}, {"c", true}), circle("s3", Switch{"c"}, {700, 700}, 20)});
    CHECK_FALSE(trace_light(level).all_houses_lit());
    const Still still = still_of(level);
    CHECK(still.trace.all_houses_lit());
    CHECK(still.trace.legs == trace_light(still.level).legs);

    // Each round traces four legs, so this allows one.
    const Still hurried = still_of(level, {.total_bounces = 4});
    CHECK_FALSE(hurried.trace.all_houses_lit());
    CHECK(hurried.trace.cut_short);
}

}  // namespace moonbeam::test
