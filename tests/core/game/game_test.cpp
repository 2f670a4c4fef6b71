#include "core/game/game.hpp"

#include <doctest/doctest.h>

#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

Move turn(std::string id, double angle, Tick tick = 0) {
    return {std::move(id), {}, angle, {}, tick};
}
Move put(std::string id, Vec2 position) {
    return {std::move(id), position};
}

std::string verdict_on(const Level& level, const std::vector<Move>& moves) {
    const auto made = make_moves(level, level, moves);
    return made ? "legal" : made.error().reason;
}

std::optional<Tick> win_of(const Level& level, const std::vector<Move>& moves) {
    return play_out(level, moves).value().won_at;
}

}  // namespace

TEST_CASE("a house is full after its hold of lit ticks") {
    for (const auto& [hold, ticks] : {std::pair{2.0, 120}, {0.0, 1}, {0.025, 2}, {0.5, 30}}) {
        Game game(level_of({light("l", {0, 100}), house("h", {500, 100}, hold)}));
        for (int i = 0; i < ticks; ++i) {
            REQUIRE_FALSE(game.won_at());
            game.run();
        }
        CHECK(game.won_at() == ticks - 1);
        CHECK(game.charges() == std::vector{1.0});
    }
}

TEST_CASE("one dark tick empties a house") {
    CHECK(win_of(corner_puzzle(), {turn("m", 225)}) == 119);
    CHECK(win_of(corner_puzzle(), {turn("m", 225), turn("m", 200, 119), turn("m", 225, 120)}) == 239);
    CHECK(win_of(corner_puzzle(), {turn("m", 200, 120), turn("m", 225)}) == 119);
    CHECK_FALSE(win_of(corner_puzzle(), {}));
}

TEST_CASE("a win needs houses and all of them full at once") {
    CHECK_FALSE(win_of(level_of({light("l", {0, 100})}), {}));
    const Level two = level_of({with_rights(light("l", {100, 100}), {.rotate = true}), house("a", {500, 100}),
                                house("b", {100, 500})});
    CHECK_FALSE(win_of(two, {turn("l", 90, 200)}));
}

TEST_CASE("a player may do only what the rights allow") {
    const Level level =
        level_of({mirror("fixed", {100, 100}, 0), with_rights(mirror("steps", {300, 100}, 10), {.step = 45}),
                  with_rights(mirror("slides", {500, 100}, 0), {.move = true}),
                  with_rights(mirror("spare", {}, 0), {.tray = true})});
    CHECK(verdict_on(level, {turn("fixed", 5)}) == "may not be turned");
    CHECK(verdict_on(level, {turn("fixed", 360), put("fixed", {100, 100})}) == "legal");
    CHECK(verdict_on(level, {put("steps", {300, 300})}) == "may not be moved");
    CHECK(verdict_on(level, {turn("steps", -80)}) == "legal");
    CHECK(verdict_on(level, {turn("steps", 45)}) == "turns only in steps of 45°");
    CHECK(verdict_on(level, {put("spare", {700, 700})}) == "legal");
    CHECK(verdict_on(level, {{"slides", {}, {}, true}}) == "does not belong in the tray");
    CHECK(verdict_on(level, {turn("nobody", 5)}) == "is not in the level");
}

TEST_CASE("a piece must be left inside the level and clear of solids") {
    const Level level =
        level_of({with_rights(mirror("m", {100, 100}, 0), {.rotate = true, .move = true}),
                  with_rights(light("l", {100, 800}), {.move = true}),
                  box("block", Wall{}, {500, 500}, {200, 200}), wall("fence", {100, 120}, {300, 120})});
    CHECK(verdict_on(level, {put("m", {30, 300})}) == "would be outside the level");
    CHECK(verdict_on(level, {put("m", {500, 500})}) == "would overlap \"block\"");
    CHECK(verdict_on(level, {turn("m", 60)}) == "would overlap \"fence\"");
    CHECK(verdict_on(level, {put("m", {500, 400})}) == "legal");
    CHECK(verdict_on(level, {put("m", {900, 900})}) == "legal");
    CHECK(verdict_on(level, {put("l", {400, 500})}) == "would touch \"block\"");
    CHECK(verdict_on(level, {put("l", {500, 500})}) == "would overlap \"block\"");
    CHECK(verdict_on(level, {put("m", {100, 800})}) == "would touch the light \"l\"");
}

TEST_CASE("moves of one tick are judged together") {
    const Level level = level_of({with_rights(mirror("a", {100, 100}, 0), {.move = true}),
                                  with_rights(mirror("b", {300, 100}, 90), {.move = true})});
    CHECK(verdict_on(level, {put("a", {300, 100})}) == "would overlap \"b\"");
    CHECK(verdict_on(level, {put("a", {300, 100}), put("b", {100, 100})}) == "legal");
}

TEST_CASE("a tray piece acts on light only while it is on the board") {
    Level level = corner_puzzle();
    level.objects.set(1, with_rights(mirror("m", {400, 100}, 225), {.tray = true}));
    CHECK_FALSE(win_of(level, {}));
    CHECK(win_of(level, {put("m", {400, 100})}) == 119);
    CHECK_FALSE(win_of(level, {put("m", {400, 100}), {"m", {}, {}, true, 60}}));
}

}  // namespace moonbeam::test
