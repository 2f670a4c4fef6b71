#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/solve/prove/reach/reach.hpp"
#include "tests/support/puzzles/proving.hpp"

// Levels on which a prover can easily go wrong. Each has a win that the game confirms.
namespace moonbeam::test {
namespace {

Level cheated(const std::string& name) {
    return load_level(std::filesystem::path(MOONBEAM_TESTS_FOLDER) / "core/solve/cheated" / (name + ".json"))
        .value()
        .level;
}

bool game_is_won(const Level& level, const std::vector<Move>& moves) {
    return play_out(level, moves).value().won_at.has_value();
}

Analysis counted(const Level& level) {
    return analyse(level, {.work = usual_analysis_work}, {.counts = true}, {});
}

TEST_CASE("a cheat is found past a curved one-way filter, a beam outside the level, and among twins") {
    for (const std::string name : {"curved-one-way", "beam-outside", "route-via-twins", "unlike-twins"}) {
        CAPTURE(name);
        const Level level = cheated(name);
        REQUIRE(game_is_won(level, cheated(name + ".cheat").solution));
        CHECK(counted(level).verdict() == ShortcutVerdict::shortcuts);
    }
}

TEST_CASE("a win by very long light is not called impossible") {
    REQUIRE(game_is_won(cheated("long-light"), cheated("long-light.cheat").solution));
    CHECK(counted(cheated("long-light")).solving.result != SolveResult::impossible);
}

TEST_CASE("a solution is counted although only one of two twins can take a place in it") {
    REQUIRE(game_is_won(cheated("id-tie"), cheated("id-tie.cheat").solution));
    CHECK_FALSE(counted(cheated("id-tie")).solutions.value().found.empty());
}

TEST_CASE("where a piece is put out of the way hides no solution") {
    REQUIRE(game_is_won(cheated("parked"), cheated("parked.cheat").solution));
    const std::optional<SolutionCount> count = counted(cheated("parked")).solutions;
    CHECK((!count || count->found.size() >= 2));
}

TEST_CASE("where on a beam a filter stands makes no other solution") {
    CHECK(counted(cheated("filter-count")).solutions.value().found.size() == 1);
}

TEST_CASE("a body that is put back where it began borrows no win from a gate") {
    CHECK_FALSE(game_is_won(cheated("ball-back.cheat"), cheated("ball-back.cheat").solution));
}

TEST_CASE("a proved level with a gate cannot be won by taking a piece back") {
    const Analysis analysis = counted(cheated("gate-undo"));
    CHECK(analysis.is_proved);
    CHECK(analysis.fewest == 3);
    CHECK_FALSE(game_is_won(cheated("gate-undo"), cheated("gate-undo.cheat").solution));
}

void check_is_not_proved_away(const Level& level, const std::vector<Move>& win) {
    REQUIRE(game_is_won(level, win));
    CHECK(prove(Puzzle(level), any_win(), 20'000) != Answer::none);
}

// The first beam can be turned into a hall of mirrors, where it uses up the bounces that the second needs.
TEST_CASE("light that a sleeper would get is not sure where the budget can run out first") {
    for (const PlayerRights& rights : {PlayerRights{.step = 90}, PlayerRights{.rotate = true}}) {
        Object moon = light("moon", {100, 200});
        moon.kind = Light{.beams = 2, .width = 200};
        const Level level = level_of(
            {moon, with_rights(mirror("vane", {300, 100}, 112.5, 20), rights),
             mirror("upper", {400, 149.998}, 0, 100, true), mirror("lower", {400, 150.002}, 0, 100, true),
             mirror("bend", {300, 300}, 45, 40, true), circle("cat", Sleeper{}, {300, 500}, 20),
             light("lamp", {100, 800}), house("home", {500, 800})});
        check_is_not_proved_away(level, {{"vane", {}, 202.5}});
    }
}

TEST_CASE("light from the level's edge outwards wakes nothing") {
    const Level level =
        level_of({light("lamp", {0, 500}, 180), circle("cat", Sleeper{}, {-50, 500}, 20),
                  wall("behind", {-100, 400}, {-100, 600}),
                  with_rights(light("moon", {100, 100}, 90), {.rotate = true}), house("home", {500, 100})});
    check_is_not_proved_away(level, {{"moon", {}, 0}});
}

TEST_CASE("light that runs along what it is mounted on stops at a joint with it") {
    const Level level =
        level_of({light("lamp", {100, 500}), wall("shelf", {50, 500}, {400, 500}),
                  mirror("bend", {300, 500}, 45, 40, true), circle("cat", Sleeper{}, {300, 700}, 20),
                  with_rights(light("moon", {100, 100}, 90), {.rotate = true}), house("home", {500, 100})});
    check_is_not_proved_away(level, {{"moon", {}, 0}});
}

TEST_CASE("a piece that the light never meets can make way for a light") {
    const Level level = level_of(
        {with_rights(light("moon", {100, 100}), {.grid = 100, .rail = {{0, 100}}}),
         with_rights({"log", Wall{}, SegmentShape{40}, {100, 200}, 90}, {.grid = 100, .rail = {{0, 100}}}),
         house("home", {500, 200})});
    check_is_not_proved_away(level, {{"log", Vec2{100, 300}}, {"moon", Vec2{100, 200}}});
}

TEST_CASE("scenery shuts no goal off, and glass that lies on glass can be passed unmet") {
    Object fence = box("fence", Gate{}, {500, 100}, {150, 150});
    fence.scenery = true;
    CHECK_FALSE(goal_out_of_reach(level_of({light("moon", {100, 100}), fence, house("home", {500, 100})})));

    const Level glazed = level_of({light("moon", {100, 100}), box("a", Glass{}, {500, 100}, {150, 150}),
                                   box("b", Glass{}, {500, 100}, {150, 150}), house("home", {500, 100})});
    const Trace trace = trace_light(glazed);
    REQUIRE(trace.all_houses_lit());
    REQUIRE(std::ranges::count(trace.legs, 2U, &Leg::object) == 0);
    CHECK_FALSE(goal_out_of_reach(glazed, 2));
}

}  // namespace
}  // namespace moonbeam::test
