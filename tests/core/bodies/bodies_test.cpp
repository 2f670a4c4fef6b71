#include <doctest/doctest.h>

#include "core/check/overlaps.hpp"
#include "core/game/game.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

Game run_for(Tick ticks, const std::vector<Object>& objects, Vec2 gravity = {}) {
    Level level = level_of(objects);
    level.gravity = gravity;
    Game game(level);
    game.run(ticks);
    return game;
}

Vec2 place_of(const Game& game, std::size_t index = 0) {
    return game.level().objects[index].position;
}
Vec2 velocity_of(const Game& game, std::size_t index = 0) {
    return game.level().objects[index].body()->velocity;
}
Object crate(std::string id, Vec2 position, Vec2 velocity = {}) {
    Object made = box(std::move(id), Crate{}, position, {40, 40});
    made.set_velocity(velocity);
    return made;
}

double deepest_overlap(const Game& game) {
    double deepest = 0;
    const Overlaps found = find_overlaps(game.level()).value();
    for (const Overlaps::Pair& pair : found.pairs) deepest = std::max(deepest, pair.separation.depth);
    return deepest;
}

TEST_CASE("equal balls trade their velocity along the normal") {
    const Game game = run_for(90, {ball("a", {95, 100}, 5, {5, 0}), ball("b", {106, 108}, 5)});
    CHECK(near(velocity_of(game, 0), {3.2, -2.4}));
    CHECK(near(velocity_of(game, 1), {1.8, 2.4}));
}

TEST_CASE("a bounce keeps momentum and gives back its share of the approach") {
    const Game game = run_for(60, {ball("a", {100, 100}, 20, {100, 0}, 0.5), ball("b", {160, 100}, 10)});
    CHECK(near(velocity_of(game, 0), {70, 0}));
    CHECK(near(velocity_of(game, 1), {120, 0}));
}

TEST_CASE("bodies that start overlapping separate and stay apart") {
    for (const double offset : {0.0, 4.0}) {
        Game game = run_for(5, {ball("a", {100, 100}, 10), ball("b", {100 + offset, 100}, 10),
                                crate("c", {300, 300}), crate("d", {330, 300 + offset})});
        for (int round = 0; round < 20; ++round, game.run(10)) REQUIRE(deepest_overlap(game) == 0);
        CHECK(game.at_rest());
        CHECK(game.bodies().energy() == 0);
        CHECK(near(place_of(game, 2), {295, 300}));
        CHECK(near(place_of(game, 3), {335, 300 + offset}));
    }
}

TEST_CASE("nothing tunnels through a thin wall") {
    const Object thin = wall("w", {550, 0}, {550, 1000});
    CHECK(near(place_of(run_for(1, {ball("a", {500, 500}, 5, {6000, 0}), thin})), {490, 500}));
    CHECK(near(place_of(run_for(1, {crate("a", {500, 500}, {60'000, 0}), thin})), {530, 500}));
    CHECK(
        place_of(run_for(60, {ball("a", {545, 500}, 5), ball("b", {100, 500}, 90, {900'000, 0}), thin})).x <=
        545 + touch_distance);
}

TEST_CASE("elastic balls in a closed box keep their energy for 10000 ticks and never overlap") {
    for (const Vec2 gravity : {Vec2{}, Vec2{0, 30}}) {
        Level level = ball_gas(25);
        level.gravity = gravity;
        Game game(level);
        const double energy = game.bodies().energy();
        for (int round = 0; round < 100; ++round) {
            game.run(100);
            REQUIRE(deepest_overlap(game) == 0);
        }
        CHECK(game.bodies().energy() == doctest::Approx(energy).epsilon(gravity == Vec2{} ? 1e-9 : 1e-4));
    }
}

TEST_CASE("a thrown ball follows its parabola and an elastic one bounces back to its height") {
    CHECK(near(place_of(run_for(60, {ball("a", {100, 500}, 5, {200, -300})}, {0, 500})), {300, 450}));
    const Game game = run_for(6000, {ball("a", {100, 500}, 5, {37, 0})}, {0, 500});
    CHECK(place_of(game).y - velocity_of(game).y * velocity_of(game).y / 1000 ==
          doctest::Approx(500).epsilon(1e-9));
}

TEST_CASE("a sliding body does not catch on seams") {
    for (const bool blocks : {false, true}) {
        for (const Object& slider : {ball("a", {50, 480}, 20, {90, 0}, 0), ball("a", {50, 480}, 20, {90, 0}),
                                     crate("a", {50, 480}, {90, 0})}) {
            std::vector<Object> objects{slider};
            for (int i = 0; i < 40; ++i)
                objects.push_back(blocks
                                      ? box("w" + std::to_string(i), Wall{}, {i * 25.0, 520}, {25, 40})
                                      : wall("w" + std::to_string(i), {i * 25.0, 500}, {i * 25.0 + 25, 500}));
            const Game game = run_for(540, objects, {0, 900});
            CHECK(near(place_of(game), {860, 480}, 1e-6));
            CHECK(near(velocity_of(game), {90, 0}, 1e-6));
        }
    }
}

TEST_CASE("a ball swings through a bowl without sticking") {
    Game game = run_for(0, {ball("a", {310, 500}, 10, {}, 0), arc("bowl", Wall{}, {500, 500}, 200, 90, 200)},
                        {0, 900});
    double furthest = 0;
    for (int tick = 0; tick < 130; ++tick, game.run()) {
        furthest = std::max(furthest, place_of(game).x);
        REQUIRE(distance(place_of(game), {500, 500}) < 190.001);
    }
    CHECK(furthest > 670);
}

TEST_CASE("a pile under gravity comes to rest at a bounded cost") {
    Level level = ball_gas(100, 0.4);
    level.gravity = {0, 900};
    for (std::size_t i = 0; i < 100; i += 7)
        level.objects.edit(i, [](Object& body) {
            body.kind = Crate{};
            body.shape = BoxShape{{9, 9}};
        });
    Game game(level);
    while (!game.at_rest() && game.tick() < 7200) {
        game.run();
        REQUIRE(game.bodies().last_step().pair_tests < 10'000);
    }
    CHECK(game.at_rest());
    CHECK(deepest_overlap(game) < 1);
    for (const Object& body : game.level().objects) REQUIRE(body.position.y > level.size.y - 90);
}

TEST_CASE("a moving wall hits a ball away at twice its speed") {
    const Game game = run_for(60, {ball("a", {500, 500}, 10), with_motion(wall("w", {400, 0}, {400, 1000}),
                                                                          {{{500, 0}}, 120, Repeat::once})});
    CHECK(near(velocity_of(game), {240, 0}, 1e-6));
    CHECK(near(place_of(game), {560, 500}, 1e-6));
}

TEST_CASE("bodies block light and pieces and ignore the order of the file") {
    const Level level =
        level_of({light("l", {100, 100}), ball("b", {500, 100}, 10.5, {0, 60}), house("h", {900, 100}),
                  with_rights(mirror("m", {200, 800}, 0), {.move = true})});
    CHECK(play_out(level, {}).value().won_at == 11 + 119);
    CHECK_FALSE(play_out(level, std::vector<Move>{{"m", Vec2{500, 160}, {}, {}, 60}}));
    Game forwards(ball_gas(30));
    Game backwards(reversed(ball_gas(30)));
    forwards.run(600);
    backwards.run(600);
    CHECK(forwards.level() == reversed(backwards.level()));
}

}  // namespace
}  // namespace moonbeam::test
