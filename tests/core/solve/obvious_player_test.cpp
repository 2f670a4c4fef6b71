#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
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
    // It is near the house, but the wall is between them.
    level.objects.add(pivot("walled off", {300, 800}));
    CHECK(thinking_for(level) == Thinking{1, 0, true});

    // Through a window in the wall, this one has the house in sight. But none of its steps points there.
    level = over_a_wall();
    level.objects.set(5, box("wall", Wall{}, {550, 550}, {40, 500}));
    level.objects.add(pivot("in sight", {300, 900}));
    CHECK(thinking_text(thinking_for(level)) == "won after 1 dead end and 1 choice");
}

Level two_corridors() {
    return load_level(std::filesystem::path(MOONBEAM_TESTS_FOLDER) / "core/solve/rated/corridor.json")
        .value()
        .level;
}

TEST_CASE("a plain corridor is won at the first attempt, however its pieces may be placed") {
    for (const PlayerRights& rights :
         {PlayerRights{.step = 90, .grid = 60, .tray = true},
          PlayerRights{.step = 45, .grid = 30, .tray = true}, PlayerRights{.step = 90, .tray = true},
          PlayerRights{.rotate = true, .tray = true}}) {
        Level level = two_corridors();
        for (std::size_t i = 0; i < level.objects.size(); ++i) {
            if (level.objects[i].is_piece())
                level.objects.edit(i, [&](Object& piece) { piece.player = rights; });
        }
        CHECK(thinking_for(level).rating() == 1);
    }
    CHECK(thinking_for(two_corridors()).rating() == 1);
}

TEST_CASE("a longer corridor takes no more thinking") {
    for (const double grid : {0, 50}) {
        Level level = level_of({light("moon", {50, 100})});
        // Walls stand out from the top and the bottom in turn, and the light winds between them.
        for (int bend = 0; bend < 4; ++bend) {
            const bool goes_down = bend % 2 == 0;
            const double x = 150 + 200 * bend;
            level.objects.add(
                box("wall" + std::to_string(bend), Wall{}, {x + 75, goes_down ? 425.0 : 575.0}, {50, 850}));
            for (const double y : {100, 900}) {
                const std::string id = "m" + std::to_string(level.solution.size());
                level.objects.add(
                    with_rights(mirror(id, {}, 45, 40, true), {.step = 90, .grid = grid, .tray = true}));
                level.solution.push_back({id, Vec2{x, y}, goes_down ? 45 : 135});
            }
        }
        level.objects.add(box("home", House{}, {950, 100}, {40, 40}));
        CHECK(thinking_for(level).dead_ends == 0);
    }
}

Level from_the_campaign(const std::string& name) {
    return load_level(std::filesystem::path(MOONBEAM_LEVELS) / "campaign" / (name + ".json")).value().level;
}

TEST_CASE(
    "places that come to the same thing are one choice, so a finer grid leaves the rating much the same") {
    for (const std::string name :
         {"4-second-thoughts/hollow-hill", "5-the-old-city/the-owl-garden", "5-the-old-city/chimney-pots"}) {
        CAPTURE(name);
        Level level = from_the_campaign(name);
        const int coarse = thinking_for(level).rating();
        for (std::size_t i = 0; i < level.objects.size(); ++i)
            level.objects.edit(i, [](Object& piece) { piece.player.grid /= 2; });
        CHECK(std::abs(thinking_for(level).rating() - coarse) <= 1);
    }
}

TEST_CASE("a colour that is mixed from two beams is rated") {
    CHECK(thinking_for(from_the_campaign("2-colours/yellow")).rating() == 1);
}

TEST_CASE("a smaller house needs more precision and no more thinking") {
    Level level = corner_puzzle();
    level.solution = {{"m", {}, 225}};
    Level finer = level;
    finer.objects.edit(2, [](Object& home) { home.shape = BoxShape{{10, 10}}; });
    CHECK(analyse(finer, {.work = 3000}).precision.value().bits >
          analyse(level, {.work = 3000}).precision.value().bits + 2);
    CHECK(thinking_for(finer) == thinking_for(level));
}

TEST_CASE("only what does not snap has a precision") {
    Level level = over_a_wall();
    CHECK_FALSE(analyse(level, {.work = 3000}).precision);
    CHECK_FALSE(analyse(two_corridors(), {.work = 3000}).precision);

    level.objects.edit(3, [](Object& last) { last.player.step = 0; });
    const Bounds home = bounds_of(*level.objects.find("home"));
    // The mirror turns half as far as the beam, which sweeps over the house's top.
    const double leeway = heading_of({home.min.y - 100, home.size().x / 2});
    CHECK(analyse(level, {.work = 3000}).precision.value().bits ==
          doctest::Approx(std::log2(360 / leeway)).epsilon(0.01));
}

}  // namespace
}  // namespace moonbeam::test
