#include <doctest/doctest.h>

#include "core/check/health.hpp"
#include "core/check/step_texts.hpp"
#include "core/game/steps.hpp"
#include "tests/support/puzzles/key_levels.hpp"
#include "tests/support/puzzles/proving.hpp"
#include "tests/support/slow_hand.hpp"

namespace moonbeam::test {
namespace {

using enum Possibility::Answer;

Win win_found_in(const Level& level, std::size_t threads = 2) {
    Meter meter({.work = 2 * usual_analysis_work, .threads = threads});
    Win win = solve(Puzzle(level), meter).win.value();
    REQUIRE(play_out(level, win.moves).value().won_at == win.won_at);
    return win;
}

Analysis analysed_in_steps(const Level& level, std::size_t work = 60'000) {
    return analyse(level, {.work = work, .threads = 2});
}

void change_kind(Level& level, std::string_view id, const Kind& kind) {
    level.objects.edit(index_by_id(level.objects).at(id), [&](Object& object) { object.kind = kind; });
}

bool warns_that(const Analysis& analysis, std::string_view words) {
    return std::ranges::any_of(deep_problems(analysis),
                               [&](const Problem& each) { return mentions(each.message, words); });
}

TEST_CASE("a latch, a timed switch behind a cloud and two locks are won in the fewest steps, with slack") {
    for (const auto& entry : {std::pair{"latch", 2U}, {"cloud-and-linger", 2U}, {"two-locks", 4U}}) {
        CAPTURE(entry.first);
        const Win win = win_found_in(level_in_steps(entry.first));
        CHECK(win.steps.size() == entry.second);
        CHECK(win.slack() >= 1);
    }
}

TEST_CASE("two locks have other routes by the canal, but no step to skip and no lock-out") {
    const Analysis analysis = analysed_in_steps(level_in_steps("two-locks"), usual_analysis_work);
    CHECK(mentions(win_text(*analysis.puzzle, analysis.shortcuts.at(0)), "canal"));
    CHECK(analysis.skipped_step.value().answer == no);
    CHECK(analysis.lock_out.value().answer == no);
}

TEST_CASE("a win in steps is the same on any number of threads") {
    CHECK(win_found_in(level_in_steps("two-locks"), 1).moves ==
          win_found_in(level_in_steps("two-locks"), 3).moves);
}

TEST_CASE("a house that moves out of the beam too soon is followed") {
    // It is 60 wide and takes a second to pass a point, but needs four.
    Level level = corner_puzzle();
    level.objects.edit(2, [](Object& home) {
        home.position.x = 300;
        home.motion = {.path = {{200, 0}}, .speed = 60};
        home.kind = House{4};
    });
    CHECK(win_found_in(level).steps.size() > 1);
}

TEST_CASE("a key and a door are proved, with a route and leeways for each step") {
    const Analysis analysis = analysed_in_steps(key_and_door({.latch = true}));
    REQUIRE(analysis.intended_is_stored);
    CHECK(win_text(*analysis.puzzle, *analysis.intended) ==
          "1 piece in 2 steps: moon → m → key; moon → m → home");
    CHECK(analysis.is_proved);
    CHECK(analysis.skipped_step.value().answer == no);
    CHECK(analysis.lock_out.value().answer == no);
    CHECK(step_text(*analysis.puzzle, *analysis.intended, 1).ends_with("at any time after step 1."));
    // The mirror turns half as far as the beam, and the key takes up twice the arcsine.
    const Leeway& key = analysis.intended->leeways.at(0);
    CHECK(key.width() ==
          doctest::Approx(std::asin(20 / std::hypot(150, 300)) * 180 / std::acos(-1.0)).epsilon(0.01));
    CHECK(analysis.intended->leeways.at(1).step == 1);
    CHECK(analysis.intended->tightest_ticks() == max_tick);
}

TEST_CASE("a route's words give switches first, and say where a stop may be several pieces") {
    for (const double grid : {0.0, 40.0}) {
        const auto piece = [&](std::string id) {
            return with_rights(mirror(std::move(id), {}, 45, 30), {.grid = grid, .tray = true});
        };
        const Puzzle puzzle(level_of({light("moon", {40, 40}), piece("a"), piece("b"),
                                      box("home", House{}, {240, 40}, {20, 20}),
                                      box("key", Switch{}, {120, 120}, {20, 20})}));
        CHECK(route_text(puzzle, {{0, 1, 3}, {0, 4}}) ==
              (grid > 0 ? "moon → key; moon → a mirror → home"
                        : "moon → key; moon → one or more mirrors → home"));
    }
}

TEST_CASE("a step's leeway in time is what a timed switch leaves over, and too little is unfair") {
    // The key is left at one second, and the beam is then parked until the third step.
    for (const double linger : {3.0, 2.25}) {
        Level level = key_and_door({.linger = linger});
        level.objects.add(circle("bell", Switch{"b", {}, true}, {400, 400}, 20));
        level.objects.add(chain("inner", Gate{"b"}, {{500, 320}, {600, 320}}));
        level.solution = {{"m", {}, 238}, {"m", {}, 225, {}, 60}, {"m", {}, 208, {}, 65}};
        const Analysis analysis = analysed_in_steps(level);
        const TimeLeeway time = analysis.intended.value().steps.at(2).time.value();
        // It was last lit at tick 59, so the door is open up to tick 60 + its time, and the house needs 120.
        CHECK(time.earliest == 61);
        CHECK(time.latest == 60 + std::llround(60 * linger) - 119);
        CHECK(health_of(analysis).too_tight == (linger < 3));
        CHECK(warns_that(analysis, "step 3 leaves a player too little time") == (linger < 3));
    }
}

TEST_CASE("a slit in the door is never proved away, and a wide one skips a step") {
    for (const double slit : {5.0, 0.1, 1e-2, 1e-3, 1e-4}) {
        CAPTURE(slit);
        for (const Switch& key : {Switch{.latch = true}, Switch{.linger = 5}}) {
            const Analysis analysis = analysed_in_steps(key_and_door(key, slit), 20'000);
            CHECK_FALSE(analysis.is_proved);
            CHECK(analysis.skipped_step.value().answer != no);
            if (slit < 1) continue;
            CHECK(analysis.shortcuts.at(0).steps.empty());
            CHECK(steps_of(analysis.skipped_step->moves).size() == 1);
            CHECK(verdict_text(analysis).starts_with("It can be won in fewer steps"));
        }
    }
}

TEST_CASE("a stored step whose switch no gate in the way needs is a step that can be skipped") {
    Level level = key_and_door({.latch = true});
    level.objects.remove_if([](const Object& object) { return object.id == "leaf"; });
    level.objects.edit(level.objects.size() - 1, [](Object& door) { door.position.y += 300; });
    const Analysis analysis = analysed_in_steps(level, 10'000);
    CHECK(analysis.intended.value().steps.size() == 2);
    CHECK(analysis.skipped_step.value().answer == yes);
}

TEST_CASE("another way to the key is a shortcut, unless the level says what it intends") {
    Level level = key_and_door({.latch = true});
    level.objects.add(mirror("side", {50, 300}, 90, 100, true));
    const Analysis analysis = analysed_in_steps(level);
    CHECK(mentions(win_text(*analysis.puzzle, analysis.shortcuts.at(0)), "moon → m → side → key"));
    CHECK(analysis.skipped_step.value().answer == no);
    level.objects.edit(2, [](Object& key) { key.must_be_passed = true; });
    CHECK(analysed_in_steps(level).is_proved);
}

TEST_CASE("a latch that shuts the door locks a player out, but not if the door has a slit") {
    for (const double slit : {0.0, 5.0, 1e-2, 1e-4}) {
        CAPTURE(slit);
        Level level = key_and_door({.latch = true}, slit);
        for (const char* id : {"door", "leaf"}) change_kind(level, id, Gate{.open = true});
        level.solution = {{"m", {}, 207}};
        const Analysis analysis = analysed_in_steps(level);
        CHECK(analysis.is_proved);
        CHECK_FALSE(analysis.skipped_step);
        CHECK(analysis.lock_out.value().is_shown() == (slit == 0));
        CHECK(warns_that(analysis, "lock themselves out") == (slit == 0));
        if (slit > 1) CHECK(analysis.lock_out->answer == no);
        if (slit > 0) continue;
        std::vector<Move> moves = analysis.lock_out->moves;
        moves.push_back({"m", {}, 207, {}, analysis.lock_out->done_at});
        CHECK_FALSE(play_out(level, moves).value().won_at);
    }
}

TEST_CASE("no lock-out is ruled out where a piece could not be put back") {
    Level level = key_and_door({.latch = true});
    level.objects.add(with_rights(mirror("stuck", {800, 300}, 90), {.grid = 100, .rail = {{0, -100}}}));
    CHECK(analysed_in_steps(level, 10'000).lock_out.value().answer == unknown);
}

TEST_CASE(
    "a door is impossible if its key is behind it, or if it needs two switches that one beam must hold") {
    Level hidden = key_and_door({.latch = true});
    hidden.objects.edit(2, [](Object& key) { key.position = {800, 700}; });
    hidden.solution.clear();
    CHECK(analysed_in_steps(hidden).solving.result == SolveResult::impossible);

    Level both = key_and_door({.latch = true});
    both.solution.clear();
    both.objects.add(circle("bell", Switch{}, {400, 400}, 20));
    for (const char* id : {"door", "leaf"}) change_kind(both, id, Gate{.needs_all = true});
    CHECK(analysed_in_steps(both).solving.result == SolveResult::impossible);
    change_kind(both, "bell", Switch{.latch = true});
    CHECK(win_found_in(both).steps.size() == 3);
}

TEST_CASE("a board with a latch is proved, and a piece that goes back to the tray still counts") {
    const auto piece = [](std::string id) {
        return with_rights(mirror(std::move(id), {}, 45, 30, true), {.grid = 40, .tray = true});
    };
    Level level = level_of({light("moon", {40, 40}),
                            piece("a"),
                            piece("b"),
                            box("key", Switch{.latch = true}, {120, 120}, {20, 20}),
                            {"door", Gate{}, SegmentShape{160}, {180, 80}, 90},
                            box("home", House{}, {240, 40}, {20, 20}),
                            wall("screen", {100, 60}, {100, 160})},
                           {280, 160});
    const Analysis analysis = analysed_in_steps(level);
    CHECK(win_text(*analysis.puzzle, analysis.intended.value()) ==
          "1 piece in 2 steps: moon → a mirror → key; moon → home");
    CHECK(analysis.is_proved);
    CHECK(analysis.lock_out.value().answer == no);
}

TEST_CASE("an analysis in steps that is cut short claims nothing") {
    const Level level = key_and_door({.latch = true});
    const Analysis whole = analysed_in_steps(level);
    REQUIRE(whole.is_proved);
    const Analysis cut = analyse(level, {.keep_going = [](std::size_t done) { return done < 300; }});
    CHECK_FALSE(cut.is_proved);
    CHECK(cut.skipped_step.value_or(Possibility{}).answer == unknown);
}

}  // namespace
}  // namespace moonbeam::test
