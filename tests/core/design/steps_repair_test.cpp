#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/design/free_space.hpp"
#include "core/design/judging.hpp"
#include "core/design/repair/harden.hpp"
#include "core/game/freedom.hpp"
#include "core/io/level_file.hpp"
#include "tests/support/levels.hpp"

// Repairs of puzzles in several steps. The real game plays each cheat before and after.
namespace moonbeam::test {
namespace {

Move turned(std::string id, double angle, Tick tick) {
    return {.object = std::move(id), .angle = angle, .tick = tick};
}

// The low mirror turns to the key, and then back to the door.
Level key_and_door(const Switch& key) {
    Level level = level_of({light("moon", {80, 80}),
                            with_rights(mirror("high", {300, 80}, 225, 80), {.rotate = true}),
                            with_rights(mirror("low", {300, 340}, 45, 80), {.rotate = true}),
                            box("home", House{}, {860, 340}, {80, 80}),
                            wall("lintel", {580, 0}, {580, 300}),
                            wall("sill", {580, 400}, {580, 540}),
                            circle("key", key, {100, 420}, 20),
                            {"door", Gate{}, SegmentShape{100}, {580, 350}, 90}},
                           {960, 540});
    level.solution = {{"low", {}, 304}, turned("low", 45, 30)};
    return level;
}

bool game_accepts(const Level& level, const std::vector<Move>& moves) {
    return play_out(level, moves).value_or(Outcome{}).won_at.has_value();
}

// One mirror is turned to each angle in turn, and then back.
bool is_won_by_a_swing_of(const Level& level, const std::string& id) {
    const Object& piece = *level.objects.find(id);
    for (int degrees = 0; degrees < 360; ++degrees) {
        if (game_accepts(level, {{id, {}, nearest_legal_angle(piece, degrees)}, turned(id, piece.angle, 30)}))
            return true;
    }
    return false;
}

std::vector<Repair> proved_repairs(const Level& level, Hardening::Need need) {
    const Hardening hardening = harden(level, {.threads = 1});
    CHECK(hardening.need == need);
    REQUIRE_FALSE(hardening.repairs.empty());
    for (const Repair& repair : hardening.repairs) {
        CAPTURE(repair.title());
        CHECK(repair.is_proved);
        CHECK(game_accepts(repair.level, repair.level.solution));
        CHECK(check_level(repair.level).size() <= check_level(level).size());
    }
    return hardening.repairs;
}

TEST_CASE("a repair closes another way to the key, and spares the light of both steps") {
    for (const Switch& key : {Switch{.latch = true}, Switch{.linger = 5}}) {
        const Level level = key_and_door(key);
        REQUIRE(is_won_by_a_swing_of(level, "high"));
        for (const Repair& repair : proved_repairs(level, Hardening::Need::closing)) {
            CAPTURE(repair.title());
            CHECK_FALSE(is_won_by_a_swing_of(repair.level, "high"));
            // The key fills 10.6° as seen from the low mirror, which has half of that to spare.
            for (const double angle : {301.6, 306.2})
                CHECK(game_accepts(repair.level, {{"low", {}, angle}, turned("low", 45, 30)}));
        }
    }
}

TEST_CASE("a repair closes a gap beside the door, by which the key could be skipped") {
    Level level = key_and_door({.latch = true});
    level.objects.set(7, {"door", Gate{}, SegmentShape{55}, {580, 327.5}, 90});
    const std::vector<Move> round_the_door{{"low", {}, 46.75}};
    REQUIRE(game_accepts(level, round_the_door));
    const std::vector<Repair> repairs = proved_repairs(level, Hardening::Need::closing);
    for (const Repair& repair : repairs) CHECK_FALSE(game_accepts(repair.level, round_the_door));
    CHECK(std::ranges::count(repairs.front().steps(), "Extend door by 45") == 1);
}

TEST_CASE("a repair leaves room for a piece wherever a step puts it") {
    Level level = key_and_door({.latch = true});
    level.objects.edit(2, [](Object& low) { low.player = {.step = 15, .grid = 20, .tray = true}; });
    level.objects.edit(1, [](Object& high) { high.player.step = 15; });
    level.objects.edit(6, [](Object& key) { key.position = {100, 220}; });
    level.solution = {{"low", Vec2{300, 220}, 315}, {"low", Vec2{300, 340}, 45, {}, 30}};
    REQUIRE(game_accepts(level, level.solution));
    const Puzzle puzzle(level);
    Meter meter({.threads = 1});
    const FreeSpace space = space_left_by(puzzle, level, stored_win(puzzle, level, meter).value(), 0);
    CHECK_FALSE(space.is_free(Vec2{335, 220}));
    CHECK_FALSE(space.is_free(Vec2{190, 220}));
    CHECK(space.is_free(Vec2{420, 220}));
}

TEST_CASE("a door that shuts too soon for a fair try is given more time") {
    // The house takes 2 of the first key's 2.3 seconds to fill, which leaves 18 ticks to turn from the
    // second.
    Level level = key_and_door({.linger = 2.3});
    level.objects.add(circle("second key", Switch{.linger = 2.3}, {100, 260}, 20));
    level.objects.edit(1, [](Object& high) { high.player = {}; });
    level.objects.edit(7, [](Object& door) { door.kind = Gate{.needs_all = true}; });
    level.solution = {turned("low", 304, 0), turned("low", 326, 30), turned("low", 45, 35)};
    const std::vector<Move> slower{turned("low", 304, 0), turned("low", 326, 30),
                                   turned("low", 45, 30 + least_fair_ticks)};
    REQUIRE(game_accepts(level, level.solution));
    REQUIRE_FALSE(game_accepts(level, slower));
    CHECK(game_accepts(proved_repairs(level, Hardening::Need::room).front().level, slower));
}

TEST_CASE("the shortcuts of a level with three keys are closed" * doctest::skip(under_sanitizer)) {
    Level level =
        load_level(std::filesystem::path(MOONBEAM_LEVELS) / "showcase/two-locks.json").value().level;
    const Repair repair = proved_repairs(level, Hardening::Need::closing).front();
    const Analysis after = analyse(repair.level, {.work = usual_analysis_work}, {.thinks = true}, {});
    CHECK(after.intended.value().step_count() == 4);
    CHECK_FALSE(after.thinking);
}

}  // namespace
}  // namespace moonbeam::test
