#include "core/design/generate/generate.hpp"

#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/design/measures.hpp"
#include "core/io/level_file.hpp"
#include "core/solve/analysis.hpp"
#include "core/solve/puzzle/trial.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

Level generated(const Recipe& recipe, std::uint64_t seed) {
    Level level = generate(recipe, {.seed = seed}).value().level;
    const Analysis analysis = analyse(level, {.work = usual_analysis_work});
    CHECK(analysis.is_proved);
    CHECK(analysis.intended_is_stored);
    CHECK(analysis.too_tight().empty());
    CHECK(check_level(level).empty());
    CHECK(parse_level(level_text(level), "made").value().level == level);
    return level;
}

// Without the prover: both pieces are put on every cell at both slants.
std::set<std::vector<Vec2>> winning_paths(const Level& board) {
    const Puzzle puzzle(board);
    std::vector<Pose> poses{puzzle.start().poses.front()};
    for (int column = 1; column * board.cell < board.size.x; ++column) {
        for (int row = 1; row * board.cell < board.size.y; ++row) {
            for (const double angle : {45, 135})
                poses.push_back({{column * board.cell, row * board.cell}, angle});
        }
    }
    Trial trial(puzzle);
    std::set<std::vector<Vec2>> paths;
    Arrangement tried = puzzle.start();
    for (const Pose& one : poses) {
        for (const Pose& other : poses) {
            tried.poses = {one, other};
            if (!trial.wins(tried)) continue;
            std::vector<Vec2> path;
            for (const Leg& leg : useful_legs(trial.light())) path.push_back(neat(leg.to, 1));
            paths.insert(path);
        }
    }
    return paths;
}

TEST_CASE("a landscape has ground under each house, and no stick") {
    const Recipe recipe{
        .difficulty = 1, .pieces = 2, .with = {.splitters = !under_sanitizer, .colours = true}};
    for (std::uint64_t seed = 1; seed <= (under_sanitizer ? 1U : 2U); ++seed) {
        const Level level = generated(recipe, seed);
        CHECK(level.solution.size() == 2);
        CHECK(std::ranges::any_of(level.objects, &Object::is<Filter>));
        for (const Object& object : level.objects) {
            if (object.is<Wall>()) CHECK(outline_of(object).closed);
            if (!object.is<House>()) continue;
            const Vec2 under{object.position.x, bounds_of(object).max.y + 3};
            CHECK(std::ranges::any_of(level.objects, [&](const Object& wall) {
                return wall.is<Wall>() && encloses(outline_of(wall), under);
            }));
        }
    }
}

TEST_CASE("a board has exactly one solution for brute force too") {
    const Recipe recipe{PuzzleStyle::board, 2, 2, usual_ingredients(PuzzleStyle::board, 2)};
    for (std::uint64_t seed = 1; seed <= (under_sanitizer ? 1U : 4U); ++seed) {
        const Level level = generated(recipe, seed);
        REQUIRE(std::ranges::count_if(level.objects, [](const Object& each) { return each.player.tray; }) ==
                2);
        CHECK(std::ranges::any_of(level.objects, &Object::is<Splitter>));
        CHECK(winning_paths(level).size() == 1);
    }
}

TEST_CASE("a seed gives the same puzzle on any number of threads" * doctest::skip(under_sanitizer)) {
    for (const PuzzleStyle style : choices_of(PuzzleStyle{})) {
        const Recipe recipe{.style = style, .with = usual_ingredients(style, usual_generated_difficulty)};
        const Generated made = generate(recipe, {.seed = 2, .threads = 1}).value();
        CHECK(made.thinking.rating() == usual_generated_difficulty);
        CHECK(generate(recipe, {.seed = 2, .threads = 3}).value().level == made.level);
        CHECK(generate(recipe, {.seed = 5}).value().level.objects != made.level.objects);
    }
}

TEST_CASE("a variation keeps what is locked and nothing else") {
    Level level = generated({.difficulty = 1, .pieces = 2}, 1);
    for (std::size_t i = 0; i < level.objects.size(); ++i)
        level.objects.edit(
            i, [&](Object& object) { object.locked = object.is<House>() || is_ground(object, level); });
    Recipe recipe = recipe_to_vary(level);
    recipe.difficulty = 1;
    const Level other = generated(recipe, 2);
    for (const Object& object : level.objects)
        CHECK(std::ranges::count(other.objects, object) == (object.locked ? 1 : 0));
}

TEST_CASE("a recipe that cannot be met is refused with its cause") {
    const Level two_moons = level_of({light("a", {100, 100}), light("b", {200, 200})});
    CHECK(generate({.kept = two_moons}, {}).error() == "more than one light is locked");
    CHECK(generate({}, {.keep_going = [](std::size_t) { return false; }}).error() ==
          "no puzzle was found in that time");
}

}  // namespace
}  // namespace moonbeam::test
