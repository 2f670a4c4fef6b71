#include <doctest/doctest.h>

#include "core/game/game.hpp"
#include "tests/core/bodies/random_scenes.hpp"

namespace moonbeam::test {
namespace {

Object piston_to(double stroke) {
    return with_motion(wall("piston", {400, 200}, {400, 400}), {{{stroke, 0}}, 60, Repeat::once});
}

// The greatest x that the first object's position reaches.
double furthest_right(Game& game, Tick ticks) {
    double furthest = -infinity;
    for (; ticks > 0; --ticks) {
        game.run();
        furthest = std::max(furthest, game.level().objects[0].position.x);
    }
    return furthest;
}

TEST_CASE("a crushed body stays in the room and comes out behind the piston") {
    const Object room = chain("room", Wall{}, {{300, 100}, {500, 100}, {500, 500}, {300, 500}}, true);
    for (const Object& body : {box("b", Crate{}, {460, 300}, {30, 30}), ball("b", {460, 300}, 15, {}, 0)}) {
        Game game(level_of({body, room, piston_to(90)}));
        CHECK(furthest_right(game, 300) <= 485 + 0.05 * 15);
        CHECK(game.level().objects[0].position.x <= 475 + touch_distance);
        CHECK(game.level().objects[0].position.x >= 315 - touch_distance);
    }
}

TEST_CASE("a shut gate, a player's piece and a narrow gap all hold a crushed body") {
    const std::vector<std::vector<Object>> barriers{
        {chain("gate", Gate{}, {{500, 100}, {500, 500}})},
        {with_rights(mirror("piece", {500, 300}, 90, 400), {.move = true})},
        {wall("upper", {500, 100}, {500, 287}), wall("lower", {500, 313}, {500, 500})}};
    for (const std::vector<Object>& barrier : barriers) {
        Level level = level_of({ball("b", {460, 300}, 15, {}, 0), piston_to(200)});
        for (const Object& part : barrier) level.objects.add(part);
        Game game(level);
        CHECK(furthest_right(game, 300) < 495);
    }
}

TEST_CASE("a body that starts across a thin wall or outside the level is still freed") {
    Game across(level_of({ball("b", {501, 300}, 20), box("post", Wall{}, {500, 300}, {6, 200})}));
    across.run(5);
    CHECK(std::abs(across.level().objects[0].position.x - 500) == doctest::Approx(23));
    Game outside(level_of({ball("b", {-50, 300}, 20)}));
    outside.run(5);
    CHECK(near(outside.level().objects[0].position, {20, 300}));
}

TEST_CASE("nothing that sweeps through a room pushes a body out of it") {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        RoomScene scene = random_room(random, 10'000);
        add_crushers(random, scene.level);
        CHECK(furthest_beyond_room(random, scene, 90) < 0.25);
    }
}

}  // namespace
}  // namespace moonbeam::test
