#include "core/check/check.hpp"

#include <doctest/doctest.h>

#include "core/check/dark_house.hpp"
#include "core/light/tracer.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

Level puzzle_with(const std::vector<Object>& extras) {
    Level level = corner_puzzle();
    for (const Object& extra : extras) level.objects.add(extra);
    return level;
}

// The level has just this problem, and its fix, if it offers one, leaves none.
void expect_problem(Level level, Severity severity, const std::string& object, std::string_view words,
                    bool fixable) {
    INFO(words);
    const std::vector<Problem> problems = check_level(level);
    REQUIRE(problems.size() == 1);
    const Problem& problem = problems.front();
    CHECK(problem.severity == severity);
    CHECK(problem.object == object);
    CHECK(mentions(problem.message, words));
    CHECK(problem.fix.has_value() == fixable);
    if (!problem.fix) return;
    problem.fix->apply(level);
    CHECK(check_level(level).empty());
}

std::string darkness(const Level& level) {
    const Scene scene(level);
    return why_dark(scene, trace_light(scene), scene.houses().front()).value_or(DarkReason{"lit"}).text;
}

}  // namespace

TEST_CASE("check finds faults of play") {
    using enum Severity;
    CHECK(check_level(corner_puzzle()).empty());
    expect_problem(level_of({light("l", {5, 5})}), warning, "", "no house", false);
    expect_problem(level_of({house("h", {50, 50})}), warning, "", "no light", false);
    expect_problem(puzzle_with({light("extra", {100, 400})}), warning, "", "won at the start", false);
    expect_problem(level_of({light("l", {5, 5}), house("h", {500, 500})}), warning, "", "cannot be won",
                   false);

    Level level = corner_puzzle();
    level.solution = {{"m", {}, 190}};
    expect_problem(level, error, "home", "does not win", true);
    level.solution = {{"m", Vec2{300, 100}}};
    expect_problem(level, error, "m", "may not be moved", true);
}

TEST_CASE("check finds beams that end oddly") {
    const Object beam = light("l", {700, 400});
    expect_problem(puzzle_with({beam, box("b", Mirror{}, {800, 400}, {40, 40}, 45)}), Severity::warning, "l",
                   "corner", false);
    expect_problem(puzzle_with({beam, mirror("a", {800, 400}, 270), mirror("b", {600, 400}, 90)}),
                   Severity::warning, "l", "loop", false);
    expect_problem(puzzle_with({beam, chain("room", Mirror{true},
                                            {{600, 300}, {900, 330}, {870, 500}, {640, 470}, {600, 300}})}),
                   Severity::warning, "l", "limit", false);
}

TEST_CASE("check finds faults of shape and fixes them") {
    using enum Severity;
    expect_problem(puzzle_with({mirror("far", {2000, 500}, 0)}), warning, "far", "outside the level", true);
    expect_problem(puzzle_with({light("far", {-20, 520})}), error, "far", "outside the level", true);
    expect_problem(puzzle_with({mirror("dot", {50, 500}, 0, 0)}), warning, "dot", "zero size", true);
    expect_problem(puzzle_with({chain("bow", Wall{}, {{10, 10}, {20, 20}, {20, 10}, {10, 20}}, true)}), error,
                   "bow", "crosses itself at (15, 15)", true);
    expect_problem(puzzle_with({light("l", {60, 500}), box("b", Wall{}, {50, 500}, {40, 40})}), warning, "l",
                   "inside \"b\"", true);
    expect_problem(puzzle_with({light("l", {70, 500}, 180), box("b", Wall{}, {50, 500}, {40, 40})}), warning,
                   "l", "shines through", true);
}

TEST_CASE("check finds hairline gaps but not joints or overlaps or doors") {
    const Object floor = wall("a", {10, 500}, {100, 500});
    expect_problem(puzzle_with({floor, wall("b", {100.01, 500}, {150, 450})}), Severity::warning, "a",
                   "hairline gap of 0.01", true);
    expect_problem(puzzle_with({floor, mirror("b", {50, 459.9}, 90)}), Severity::warning, "b", "hairline gap",
                   true);
    expect_problem(puzzle_with({chain("room", Wall{}, {{10, 500}, {90, 500}, {90, 400}, {10, 499.9}})}),
                   Severity::warning, "room", "hairline gap", true);
    for (const double y : {500.0, 500.1, 495.0})
        CHECK(check_level(puzzle_with({floor, wall("b", {50, 400}, {50, y})})).empty());
}

TEST_CASE("check finds mirrors that a wall spoils") {
    using enum Severity;
    const Object block = box("block", Wall{}, {700, 450}, {200, 100});
    const Object fence = wall("fence", {600, 400}, {800, 400});
    const auto turnable = [](Vec2 position, double angle) {
        return with_rights(mirror("n", position, angle), {.rotate = true});
    };
    for (const Object& support : {block, fence}) {
        expect_problem(puzzle_with({support, turnable({700, 400}, 0)}), warning, "n", "cannot turn it", true);
        expect_problem(puzzle_with({support, turnable({700, 400}, 30)}), warning, "n", "overlaps", false);
        CHECK(check_level(puzzle_with({support, mirror("n", {700, 400}, 0)})).empty());
        CHECK(check_level(puzzle_with({support, turnable({700, 380}, 0)})).empty());
        CHECK(check_level(puzzle_with({support, with_rights(mirror("n", {700, 400}, 0), {.move = true})}))
                  .empty());
    }
    expect_problem(puzzle_with({block, mirror("n", {700, 400}, 180)}), warning, "n", "faces into it", true);
    expect_problem(puzzle_with({block, mirror("n", {700, 450}, 20)}), warning, "n", "inside \"block\"",
                   false);
    CHECK(check_level(puzzle_with({block, mirror("n", {700, 400}, 180, 80, true)})).empty());
}

TEST_CASE("a dark house names the wall or the mirror's back or the near miss") {
    const Object home = house("home", {500, 100});
    const Object beam = light("l", {100, 100});
    CHECK(darkness(level_of({home, beam})) == "lit");
    CHECK(darkness(level_of({home, beam, box("lid", Wall{}, {500, 100}, {90, 90})})) ==
          "It lies inside the wall \"lid\".");
    CHECK(darkness(level_of({home, beam, wall("fence", {300, 0}, {300, 200})})) ==
          "A beam is heading for it, but the wall \"fence\" blocks it at (300, 100).");
    CHECK(mentions(darkness(level_of({home, beam, mirror("m", {300, 100}, 90)})),
                   "the back of the mirror \"m\""));
    CHECK(mentions(darkness(level_of({home, light("l", {100, 132.5})})), "misses it by 2.5 units"));
    CHECK(darkness(level_of({box("h", House{2, Color::red}, {500, 100}, {60, 60}), beam})) ==
          "It wants red light, but gets white.");
}

}  // namespace moonbeam::test
