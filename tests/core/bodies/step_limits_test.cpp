#include <doctest/doctest.h>

#include <set>

#include "core/game/game.hpp"
#include "tests/core/bodies/random_scenes.hpp"

namespace moonbeam::test {
namespace {

Level colliding_blocks(double heavy_mass) {
    return level_of({with_body(box("heavy", Crate{}, {200, 300}, {40, 40}), {{-100, 0}, heavy_mass, 1}),
                     with_body(box("light", Crate{}, {100, 300}, {40, 40}), {{}, 1, 1})},
                    {100'000, 600});
}

TEST_CASE("colliding blocks count the digits of pi") {
    const std::array<std::pair<double, std::size_t>, 4> counts{{{1, 3}, {100, 31}, {1e4, 314}, {1e6, 3141}}};
    for (const auto& [mass, expected] : counts) {
        Bodies bodies(colliding_blocks(mass));
        const double energy = bodies.energy();
        std::size_t hits = 0;
        for (int tick = 0; tick < 1200; ++tick) {
            bodies.step();
            hits += bodies.last_step().touches.size();
        }
        CHECK(hits == expected);
        CHECK(bodies.energy() == doctest::Approx(energy).epsilon(1e-9));
        for (const StepLimit limit : step_limits) CHECK(bodies.ticks_at(limit) == 0);
    }
}

TEST_CASE("the light block ends where its 314 hits leave it") {
    Game game(colliding_blocks(1e4));
    game.run(600);
    CHECK(near(game.level().objects[1].position, {85.969, 300}, 1e-3));
}

TEST_CASE("a fast ball in a narrow shaft makes all of its bounces") {
    // It crosses the free width of 1 a thousand times in a tick.
    Game game(level_of({ball("a", {10.5, 100}, 10, {60'000, 60})}, {21, 1000}));
    game.run(3);
    CHECK(near(game.level().objects[0].position, {10.5, 103}, 1e-6));
    CHECK(game.bodies().ticks_at(StepLimit::bounces) == 0);
}

TEST_CASE("a ball that fits a shaft exactly is reported as jammed and then slides along it") {
    Game game(level_of({ball("a", {10, 100}, 10, {50, 60})}, {20, 1000}));
    game.run(60);
    const Tick waited = game.bodies().ticks_at(StepLimit::bounces);
    CHECK(waited == 4);
    CHECK(near(game.level().objects[0].position, {10, 160 - static_cast<double>(waited)}, 1e-6));
}

TEST_CASE("bounces beyond the spare ones are reported") {
    Game game(colliding_blocks(1e10));
    game.run(120);
    CHECK(game.bodies().ticks_at(StepLimit::bounces) > 0);
}

TEST_CASE("the speed that a closing wall gives is capped and reported") {
    Game game(level_of({ball("a", {900, 500}, 10),
                        with_motion(wall("w", {800, 0}, {800, 1000}), {{{175, 0}}, 60, Repeat::once})}));
    game.run(200);
    CHECK(length(game.bodies().all()[0].velocity) == doctest::Approx(600));
    CHECK(game.bodies().ticks_at(StepLimit::speed) > 0);
}

TEST_CASE("a heap on one spot reports its untested pairs") {
    Level level = level_of({});
    for (int i = 0; i < 1200; ++i) level.objects.add(ball("b" + std::to_string(i), {500, 500}, 5));
    Bodies bodies(level);
    bodies.step();
    CHECK(bodies.ticks_at(StepLimit::pair_tests) == 1);
}

TEST_CASE("a box that is removed from the broad phase is not met again") {
    const Bounds box{{0, 0}, {10, 10}};
    BroadPhase grid;
    grid.reset(std::array{box});
    grid.add(box);
    grid.add(box);
    grid.remove(1);
    const std::span<const std::uint32_t> met = grid.add(box);
    CHECK(std::set<std::uint32_t>(met.begin(), met.end()) == std::set<std::uint32_t>{0, 2});
}

}  // namespace
}  // namespace moonbeam::test
