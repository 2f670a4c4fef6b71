#include <doctest/doctest.h>

#include "tests/core/bodies/random_scenes.hpp"

namespace moonbeam::test {
namespace {

Bodies after_ticks(Tick ticks, const std::vector<Object>& objects, Vec2 gravity = {0, 500}) {
    Level level = level_of(objects, {1000, 600});
    level.gravity = gravity;
    Bodies bodies(level);
    for (; ticks > 0; --ticks) bodies.step();
    return bodies;
}

Object block(std::string id, Vec2 position, const BodyTraits& traits) {
    return with_body(box(std::move(id), Crate{}, position, {40, 40}), traits);
}

TEST_CASE("a heavy crate rests on a light one") {
    for (const double mass : {100.0, 1000.0, 10'000.0}) {
        for (const double restitution : {0.0, 0.5, 1.0}) {
            CAPTURE(mass);
            CAPTURE(restitution);
            const Bodies bodies = after_ticks(60, {block("heavy", {500, 540}, {{}, mass, restitution}),
                                                   block("light", {500, 580}, {{}, 1, restitution})});
            CHECK(bodies.at_rest());
            CHECK(near(bodies.all()[0].position, {500, 540}, 1e-3));
            CHECK(near(bodies.all()[1].position, {500, 580}, 1e-3));
        }
    }
}

TEST_CASE("a heavy crate that is dropped on a light one stops there") {
    const Bodies bodies = after_ticks(
        180, {block("heavy", {500, 300}, {{}, 10'000, 0}), block("light", {500, 580}, {{}, 1, 0})});
    CHECK(bodies.at_rest());
    CHECK(near(bodies.all()[0].position, {500, 540}, 0.5));
}

TEST_CASE("a heavy crate pushes a light one up to a heavier one and shares its momentum") {
    const Bodies bodies =
        after_ticks(60,
                    {block("a", {100, 300}, {{300, 0}, 5000, 0}), block("b", {150, 300}, {{}, 1, 0}),
                     block("c", {200, 300}, {{}, 9999, 0})},
                    {});
    for (const Body& body : bodies.all()) CHECK(near(body.velocity, {100, 0}, 1e-3));
}

TEST_CASE("stacks of any masses stand still") {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Level level = random_stack(random, seed % 3 == 0 ? 3 : 10'000);
        Bodies bodies(level);
        CHECK(greatest_gain(bodies, level.gravity, 300).over_start < 1e-6);
        CHECK(bodies.at_rest());
    }
}

TEST_CASE("bodies among fixed walls gain no energy") {
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Level level = random_room(random, 10'000).level;
        Bodies bodies(level);
        const EnergyGain gain = greatest_gain(bodies, level.gravity, 200);
        CHECK(gain.over_start < 1e-6);
        CHECK(gain.over_lowest < (level.gravity == Vec2{} ? 1e-6 : 1));
    }
}

TEST_CASE("bodies on a floor bounce along it as they would in free space") {
    for (const double speed : {2.0, 15.0, 60.0, 110.0}) {
        for (const double restitution : {0.0, 0.5, 1.0}) {
            CAPTURE(speed);
            CAPTURE(restitution);
            const Vec2 second_place{290 + speed / 4, 580};
            const std::vector<std::vector<Object>> scenes{
                {ball("a", {250, 580}, 20, {speed, 0}, restitution),
                 ball("b", second_place, 20, {}, restitution)},
                {block("a", {250, 580}, {{speed, 0}, 1, restitution}),
                 block("b", second_place, {{}, 1, restitution})}};
            for (const std::vector<Object>& scene : scenes) {
                const Bodies bodies = after_ticks(25, scene);
                CHECK(near(bodies.all()[0].velocity, {speed * (1 - restitution) / 2, 0}, 1e-6));
                CHECK(near(bodies.all()[1].velocity, {speed * (1 + restitution) / 2, 0}, 1e-6));
            }
        }
    }
}

TEST_CASE("a slow hit passes through a row of balls on a floor whichever way gravity pulls") {
    const Bodies bodies = after_ticks(
        120, {ball("a", {20, 250}, 20, {0, 15}), ball("b", {20, 300}, 20), ball("c", {20, 340}, 20)},
        {-500, 0});
    CHECK(near(bodies.all()[0].position, {20, 260}, 1e-6));
    CHECK(near(bodies.all()[1].position, {20, 300}, 1e-6));
    CHECK(near(bodies.all()[2].position, {20, 360}, 1e-6));
    CHECK(near(bodies.all()[2].velocity, {0, 15}, 1e-6));
}

TEST_CASE("a ball that has dropped onto a floor still comes back from a wall") {
    // It lands within a second, reaches the wall after two, and comes back at half its speed.
    const Bodies bodies = after_ticks(180, {ball("a", {960, 560}, 20, {10, 0}, 0.5)});
    CHECK(near(bodies.all()[0].position, {975, 580}, 0.5));
    CHECK(near(bodies.all()[0].velocity, {-5, 0}, 1e-6));
}

TEST_CASE("a slow ball on a floor comes back from a wall") {
    for (const double restitution : {0.5, 1.0}) {
        const Bodies bodies = after_ticks(120, {ball("a", {970, 580}, 20, {10, 0}, restitution)});
        CHECK(near(bodies.all()[0].position, {980 - 10 * restitution, 580}, 1e-6));
    }
}

}  // namespace
}  // namespace moonbeam::test
