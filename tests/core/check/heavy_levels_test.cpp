#include "tests/support/heavy_levels.hpp"

#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/game/work.hpp"
#include "core/solve/puzzle/trial.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

std::size_t problems_mentioning(const Level& level, std::string_view words) {
    return static_cast<std::size_t>(std::ranges::count_if(
        check_level(level), [&](const Problem& problem) { return mentions(problem.message, words); }));
}

std::size_t work_of_first_tick(const Level& level) {
    return TickCost(level).of(Game(level));
}

std::size_t work_of_one_try(const Level& level) {
    const Puzzle puzzle(level);
    Trial trial(puzzle);
    trial.light();
    return trial.take_work();
}

TEST_CASE("the points of what moves count as work, and those of a fixed wall do not") {
    CHECK(work_of_first_tick(spinning_chain(1000)) > 1000);
    CHECK(work_of_first_tick(many_sided_crate(1000)) > 2000);
    CHECK(work_of_first_tick(convex_walls(1000)) < 100);
    CHECK(work_of_one_try(spinning_chain(1000)) > 10 * work_of_one_try(spinning_chain(10)));
}

TEST_CASE("a trace counts the glass that each hit lies in") {
    Level level = nested_glass(20);
    level.objects.set(0, light("lamp", {10, 270}));
    const Trace trace = trace_light(level);
    // It is in 0 to 19 discs at the hits on its way in, and in 20 to 1 on its way out.
    CHECK(trace.nesting == 20 * 20);
    CHECK(work_of_nesting(trace) > 0);
    CHECK(work_of_nesting(trace_light(nested_glass(1))) == 0);
}

TEST_CASE("a scene that follows changes to nested glass gives the light of a new one") {
    Level level = nested_glass(6);
    Scene scene(level);
    level.objects.edit(3, [](Object& disc) { disc.shape = CircleShape{20, {}}; });
    level.objects.edit(4, [](Object& disc) { disc.kind = Checkpoint{}; });
    scene.update(level);
    CHECK(trace_light(scene).legs == trace_light(level).legs);
}

TEST_CASE("a long timed solution wins, and the game's levels keep it") {
    const Level level = timed_solution(1000);
    Game game(level);
    REQUIRE(game.replay(level.solution, 1200));
    CHECK(game.won_at() == 999 + 2 * ticks_per_second - 1);
    CHECK(game.level().solution == level.solution);
    CHECK(game.arranged().solution == level.solution);
}

TEST_CASE("a hairline gap at one spike of a large star is found") {
    Level level = star_wall(1000);
    CHECK(problems_mentioning(level, "hairline") == 0);
    level.objects.add(wall("near", {730.3, 100}, {730.3, 400}));
    CHECK(problems_mentioning(level, R"(gap of 0.3 to "near" at (730, 270))") == 1);
}

}  // namespace
}  // namespace moonbeam::test
