#include <doctest/doctest.h>

#include "core/game/game.hpp"
#include "core/io/level_file.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

std::optional<Tick> won_by_waiting(const std::vector<Object>& objects) {
    return play_out(level_of(objects), {}).value().won_at;
}

std::string refusal_of(const std::vector<Object>& objects, const Move& move) {
    const auto made = Game(level_of(objects)).make({&move, 1});
    return made ? "" : made.error().reason;
}

TEST_CASE("a win needs every checkpoint lit and every sleeper dark") {
    const Object moon = light("l", {100, 100});
    const Object home = house("h", {900, 100});
    CHECK(won_by_waiting({moon, home, circle("c", Checkpoint{}, {500, 110}, 20)}) == 119);
    CHECK_FALSE(won_by_waiting({moon, home, circle("c", Checkpoint{}, {500, 130}, 20)}));
    CHECK_FALSE(won_by_waiting({moon, home, circle("c", Checkpoint{Color::red}, {500, 110}, 20)}));
    CHECK(won_by_waiting({moon, home, circle("owl", Sleeper{}, {500, 500}, 20)}) == 119);
    CHECK_FALSE(
        won_by_waiting({moon, home, circle("owl", Sleeper{}, {500, 500}, 20), light("k", {100, 500})}));
}

TEST_CASE("a gate answers on the next tick so one that darkens its own switch flickers") {
    const Object bell = circle("s", Switch{}, {900, 500}, 20);
    CHECK(won_by_waiting({light("l", {100, 100}), chain("g", Gate{}, {{500, 0}, {500, 200}}),
                          house("h", {900, 100}), light("k", {100, 500}), bell}) == 120);
    Game game(
        level_of({light("k", {100, 500}), chain("g", Gate{"a", true}, {{500, 400}, {500, 600}}), bell}));
    for (int tick = 0; tick < 6; ++tick, game.run()) CHECK(game.trace().sensors[0].lit == (tick % 2 == 0));
}

TEST_CASE("a pose is a function of the tick") {
    const auto place = [](Repeat repeat, Tick tick) {
        return posed_at(
                   level_of({with_motion(house("h", {100, 100}), {{{300, 0}, {300, 400}}, 100, repeat})}),
                   tick)
            .objects[0]
            .position;
    };
    CHECK(near(place(Repeat::once, 240), {400, 200}));
    CHECK(near(place(Repeat::once, 6000), {400, 500}));
    CHECK(near(place(Repeat::back_and_forth, 480), {400, 400}));
    CHECK(near(place(Repeat::loop, 570), {250, 300}));
    CHECK(posed_at(level_of({with_motion(light("l", {}, 10), {.spin = -30})}), 90).objects[0].angle == 325);
}

TEST_CASE("a cloud that crosses the beam empties the house") {
    // It covers the beam from 1.01 s to 1.41 s, so the last dark tick is 84.
    const Object cloud =
        with_motion(box("c", Wall{true}, {500, 379}, {40, 40}), {{{0, 500}}, 100, Repeat::once});
    CHECK(won_by_waiting({light("l", {100, 500}), cloud, house("h", {900, 500})}) == 84 + 120);
}

TEST_CASE("ranges and grids and rails and zones limit the player") {
    const auto piece = [](PlayerRights rights) {
        return with_rights(mirror("m", {500, 500}, 0), std::move(rights));
    };
    CHECK(refusal_of({piece({.range = Vec2{-30, 30}})}, {"m", {}, 335}).empty());
    CHECK(refusal_of({piece({.range = Vec2{-30, 30}})}, {"m", {}, 31}) == "turns only from -30° to 30°");
    CHECK(refusal_of({piece({.grid = 20})}, {"m", Vec2{60, 80}}).empty());
    CHECK(refusal_of({piece({.grid = 20})}, {"m", Vec2{60, 81}}) == "moves only on a grid of 20");
    CHECK(refusal_of({piece({.rail = {{0, 0}, {300, 300}}})}, {"m", Vec2{633, 633}}).empty());
    CHECK(refusal_of({piece({.rail = {{0, 0}, {300, 300}}})}, {"m", Vec2{801, 801}}) ==
          "moves only along its rail");
    const std::vector<Object> zoned{piece({.move = true}), box("z", Zone{}, {200, 200}, {100, 100})};
    CHECK(refusal_of(zoned, {"m", Vec2{290, 200}}).empty());
    CHECK(mentions(refusal_of(zoned, {"m", Vec2{289, 200}}), "no-build zone"));
    const std::vector<Object> round{piece({.move = true}), circle("w", Wall{}, {200, 200}, 100)};
    CHECK(refusal_of(round, {"m", Vec2{200, 300}}).empty());
    CHECK(mentions(refusal_of(round, {"m", Vec2{200, 299.999}}), "overlap"));
}

TEST_CASE("a win must come within the time limit and the lower rating gives the stars") {
    Level level = level_of({light("l", {100, 100}), house("h", {900, 100})});
    level.time_limit = 2;
    CHECK(play_out(level, {}).value().won_at == 119);
    level.time_limit = 1.99;
    CHECK_FALSE(play_out(level, {}).value().won_at);
    level.star_pieces = {2, 3};
    level.star_seconds = {10, 20};
    CHECK(stars_for(level, 599, 2) == 3);
    CHECK(stars_for(level, 600, 2) == 2);
    CHECK(stars_for(level, 0, 4) == 1);
}

TEST_CASE("every shipped puzzle is won by its solution within a minute and none by waiting") {
    const auto files = shipped_level_files();
    CHECK(files.size() >= 29);
    for (const std::filesystem::path& file : files) {
        CAPTURE(file);
        const Level level = load_level(file).value().level;
        CHECK(play_out(level, level.solution).value().won_at.value_or(3600) < 3600);
        CHECK_FALSE(play_out(level, {}).value().won_at);
    }
}

}  // namespace
}  // namespace moonbeam::test
