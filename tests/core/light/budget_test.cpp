#include <doctest/doctest.h>

#include "core/game/game.hpp"
#include "core/light/stage.hpp"
#include "tests/core/light/beams.hpp"

namespace moonbeam::test {
namespace {

// Enough mirrors on one spot to make a heap, among others that make none.
Level heaped_level(Random& random) {
    Level level = random_optics(random, 150, false);
    for (int i = 0; i < 400; ++i)
        level.objects.add(mirror("heap" + std::to_string(i), Vec2{300, 300} + random.point(-1, 1),
                                 random.between(0, 360), 40, true));
    level.objects.add(light("at the heap", {200, 300}));
    return level;
}

}  // namespace

TEST_CASE("a trace runs out of tests at the same leg on any processor and after any edits") {
    Random random(21);
    std::size_t cut_short = 0;
    for (int round = 0; round < 12; ++round) {
        Level level = round % 2 == 0 ? heaped_level(random) : random_optics(random, 200, round % 4 == 1);
        Scene edited(level);
        for (std::size_t i = 0; i < 12; ++i) {
            level.objects.edit(random.below(level.objects.size()),
                               [&](Object& object) { object.position = random.point(0, 1000); });
            edited.update(level);
            const TraceLimits limits{.total_tests = 100 + 150 * i};
            const Trace expected = trace_light(Scene(level, Indexing::none), limits);
            cut_short += expected.cut_short ? 1 : 0;
            REQUIRE(trace_light(edited, limits).legs == expected.legs);
            REQUIRE(trace_light(Scene(level, Indexing::portable_grid), limits).legs == expected.legs);
        }
    }
    CHECK(cut_short > 30);
}

TEST_CASE("a leg is charged ten tests, and more only where it passes a heap") {
    Level level = level_of({light("l", {500, 500}, 31.7), box("room", Mirror{true}, {500, 500}, {700, 500})});
    const auto whole_legs = [&] { return trace_light(level, {.total_tests = 1000}).legs.size() - 1; };
    CHECK(whole_legs() == 100);
    for (int i = 0; i < 300; ++i) level.objects.add(mirror("far" + std::to_string(i), {50, 50}, 0, 20));
    CHECK(whole_legs() == 100);
    for (int i = 0; i < 300; ++i) level.objects.add(mirror("near" + std::to_string(i), {500, 500}, 10, 400));
    CHECK(whole_legs() < 50);
}

TEST_CASE("a cluster in an empty room gives the same bits as brute force") {
    Random random(22);
    for (const double offset : {0.0, 166.0}) {
        Level level = level_of({box("room", Mirror{true}, {500, 500}, {990, 990})});
        const Vec2 middle{500 + offset, 500 + offset};
        for (int i = 0; i < 1500; ++i)
            level.objects.add(mirror("m" + std::to_string(i), middle + random.point(-10, 10),
                                     random.between(0, 360), 0.3, true));
        for (int i = 0; i < 10; ++i)
            level.objects.add(light("l" + std::to_string(i), middle + random.point(-10, 10), 36.5 * i));
        const TraceLimits limits{.bounces_per_light = 150};
        CHECK(trace_light(level, limits).legs == trace_light(Scene(level, Indexing::none), limits).legs);
    }
}

TEST_CASE("a stage and its copy each give the light of a new scene") {
    Random random(23);
    for (int round = 0; round < 20; ++round) {
        Level level = random_optics(random, 40, round % 2 == 0);
        std::vector<ObjectIndex> actors;
        for (ObjectIndex i = 0; i < level.objects.size(); i += 3) actors.push_back(i);
        const TraceLimits limits{.bounces_per_light = 40};
        const Trace at_first = trace_light(level, limits);
        Stage stage(level, actors);
        Stage copy = stage;
        for (int change = 0; change < 20; ++change) {
            const std::size_t number = random.below(actors.size());
            Object& actor = stage.change(number);
            actor.position = random.point(0, 1000);
            actor.angle = random.between(0, 360);
            actor.player.tray = change % 5 == 0;
            level.objects.set(actors[number], actor);
            REQUIRE(trace_light(stage.scene(), limits).legs == trace_light(level, limits).legs);
        }
        CHECK(trace_light(copy.scene(), limits).legs == at_first.legs);
    }
}

TEST_CASE("a game's level that is kept does not change as the game runs on") {
    Game game(ball_gas(20));
    game.run(3);
    const Level kept = game.level();
    const Vec2 position = kept.objects[0].position;
    game.run(5);
    CHECK(kept.objects[0].position == position);
    CHECK(game.level().objects[0].position != position);
}

}  // namespace moonbeam::test
