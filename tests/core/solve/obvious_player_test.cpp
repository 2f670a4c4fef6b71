#include <doctest/doctest.h>

#include "core/solve/analysis.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

Thinking thinking_for(const Level& level) {
    const Analysis analysis = analyse(level, {.work = 3000}, {.thinks = true}, {});
    REQUIRE(analysis.intended_is_stored);
    return analysis.thinking.value();
}

Object pivot(std::string id, Vec2 position) {
    return with_rights(mirror(std::move(id), position, 180, 60, true), {.rotate = true, .step = 45});
}

// The light goes up from "first" to "upper", along and down again onto the house.
Level over_a_wall() {
    Level level = level_of({light("moon", {100, 500}), pivot("first", {300, 500}), pivot("upper", {300, 100}),
                            pivot("last", {800, 100}), house("home", {800, 800}),
                            box("wall", Wall{}, {550, 650}, {40, 700})});
    level.solution = {{"first", {}, 315}, {"upper", {}, 135}, {"last", {}, 225}};
    return level;
}

TEST_CASE("a chain of mirrors with no other way is won at the first attempt") {
    const Thinking thinking = thinking_for(over_a_wall());
    CHECK(thinking == Thinking{0, 0, true});
    CHECK(thinking.rating() == 1);
}

TEST_CASE("a decoy is a dead end only if it looks better than the way that wins") {
    Level level = over_a_wall();
    level.objects.add(pivot("near the house", {300, 800}));
    CHECK(thinking_for(level) == Thinking{1, 1, true});
    CHECK(thinking_text(thinking_for(level)) == "won after 1 dead end and 1 choice");

    level = over_a_wall();
    level.objects.add(pivot("far from it", {50, 100}));
    CHECK(thinking_for(level) == Thinking{1, 0, true});
}

TEST_CASE("a smaller house needs more precision and no more thinking") {
    Level level = corner_puzzle();
    level.solution = {{"m", {}, 225}};
    Level finer = level;
    finer.objects.edit(2, [](Object& home) { home.shape = BoxShape{{10, 10}}; });
    CHECK(analyse(finer, {.work = 3000}).precision.bits > analyse(level, {.work = 3000}).precision.bits + 2);
    CHECK(thinking_for(finer) == thinking_for(level));
}

}  // namespace
}  // namespace moonbeam::test
