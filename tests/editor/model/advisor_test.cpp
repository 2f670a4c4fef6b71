#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "editor/level/commands/offers.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/process.hpp"
#include "tests/support/slow_hand.hpp"

namespace moonbeam::test {
namespace {

Level cheatable() {
    Level level = corner_puzzle();
    level.objects.add(with_rights(mirror("far", {800, 300}, 0), {.rotate = true}));
    level.solution = {{"m", {}, 193.283}, {"far", {}, 276.264}};
    return level;
}

void wall_off_the_straight_way(EditorRig& rig) {
    rig.tab().edit("Add a wall", [](Level& level) {
        level.objects.add(box("wall", Wall{}, {400, 250}, {200, 40}));
    });
}

const editor::Advice* settled_advice(EditorRig& rig) {
    eventually([&] {
        rig.wait(0.02);
        return !rig.editor.advisor().busy();
    });
    return rig.editor.advisor().advice_for(rig.tab().edited());
}

TEST_CASE("advice is never stale") {
    EditorRig rig(cheatable());
    REQUIRE(settled_advice(rig)->shortcuts.size() == 1);
    CHECK_FALSE(rig.editor.advisor().map_for(rig.tab().edited())->winning.empty());
    wall_off_the_straight_way(rig);
    CHECK(rig.editor.advisor().advice_for(rig.tab().edited()) == nullptr);
    CHECK(settled_advice(rig)->intended_is_stored);
    rig.key("Ctrl+Z");
    CHECK(rig.level() == cheatable());
    // Edits that come faster than answers.
    for (int i = 0; i < 10; ++i) {
        rig.drag({400, 400}, {400, 460});
        rig.wait(0.02);
        rig.key("Ctrl+Z");
        rig.wait(0.02);
    }
    CHECK(settled_advice(rig)->puzzle->level().objects == rig.level().objects);
    rig.press({400, 400});
    rig.hover({500, 400});
    CHECK(rig.editor.advisor().advice_for(rig.tab().edited()) == nullptr);
}

TEST_CASE("a shortcut is played with one command, and the level is proved once it is walled off") {
    EditorRig rig(cheatable());
    REQUIRE(settled_advice(rig)->cards.size() == 1);
    watch_route(rig.editor, 0);
    CHECK(run_replay(*rig.tab().canvas.replay()).value().won_at());
    CHECK(rig.level() == cheatable());
    wall_off_the_straight_way(rig);
    CHECK(settled_advice(rig)->health->headline() == "proved");
    set_stars_to_fewest(rig.editor);
    CHECK(rig.level().star_pieces == Vec2{2, 3});
}

TEST_CASE("a route in several steps is played and stored with its ticks") {
    EditorRig rig(level_in_steps("latch"));
    REQUIRE(settled_advice(rig)->has_open_choice());
    watch_route(rig.editor, 1);
    CHECK(run_replay(*rig.tab().canvas.replay()).value().won_at());
    rig.tab().canvas.stop_replay();
    mean_route(rig.editor, 1);
    CHECK(rig.level().solution.back().tick > 0);
    CHECK(play_out(rig.level(), rig.level().solution).value().won_at);
    CHECK(settled_advice(rig)->intended_is_stored);
}

TEST_CASE("the designer pages through the counted solutions, plays one and stores it") {
    // The light can step down to the house in any of the three columns before the post.
    const auto piece = [](std::string id) {
        return with_rights(mirror(std::move(id), {}, 45, 30, true), {.grid = 40, .tray = true});
    };
    EditorRig rig(
        level_of({light("moon", {40, 40}), piece("a"), piece("b"), box("post", Wall{}, {200, 40}, {40, 40}),
                  box("home", House{}, {240, 120}, {20, 20})},
                 {280, 160}));
    const auto shown = [&] {
        settled_advice(rig);
        return rig.editor.advisor().solution_for(rig.tab().edited());
    };
    CHECK(shown() == nullptr);
    std::set<double> columns;
    for (std::size_t number = 0; number < 3; ++number) {
        show_solution(rig.editor, number);
        REQUIRE(shown() != nullptr);
        columns.insert(shown()->win.moves.at(0).position.value().x);
    }
    CHECK(columns == std::set<double>{80, 120, 160});

    const std::vector<Move> last = shown()->win.moves;
    watch_shown_solution(rig.editor);
    CHECK(run_replay(*rig.tab().canvas.replay()).value().won_at());
    store_shown_solution(rig.editor);
    CHECK(rig.level().solution == last);
    CHECK(shown() == nullptr);
    show_solution(rig.editor, 3);
    CHECK(shown() == nullptr);
}

TEST_CASE("without a stored solution the designer picks among the routes") {
    Level level = cheatable();
    level.solution.clear();
    EditorRig rig(level);
    const editor::Advice* advice = settled_advice(rig);
    CHECK(advice->health->headline() == "2 routes");
    const auto longer = std::ranges::find(
        advice->cards, 2, [](const editor::RouteCard& card) { return card.win.moves.size(); });
    REQUIRE(longer != advice->cards.end());
    mean_route(rig.editor, static_cast<std::size_t>(longer - advice->cards.begin()));
    CHECK(rig.level().solution.size() == 2);
    CHECK(settled_advice(rig)->health->headline() == "1 shortcut");
}

TEST_CASE("a cheat from a playtest is listed, also after an edit, though the search misses it") {
    // Only a lens at just the right place bends the light onto a house that is as small as a point.
    Level level = level_of({light("moon", {100, 100}),
                            with_rights(circle("lens", Glass{1.5, 0}, {300, 115}, 40), {.move = true}),
                            with_rights(mirror("m", {700, 700}, 225), {.move = true})});
    const Leg bent = trace_light(level).legs.back();
    const Vec2 spot = lerp(bent.from, bent.to, 0.5);
    level.objects.edit(1, [](Object& lens) { lens.position = {100, 800}; });
    level.objects.edit(2, [](Object& piece) { piece.must_be_moved = true; });
    level.objects.add(box("home", House{}, spot, {1e-5, 1e-5}));
    level.solution = {{"m", Vec2{spot.x, 100}}};
    EditorRig rig(level);
    REQUIRE(settled_advice(rig)->health->headline() == "too tight");
    rig.editor.advisor().suspect(rig.tab().edited(), {{"lens", Vec2{300, 115}}});
    CHECK(settled_advice(rig)->shortcuts.size() == 1);
    rig.tab().edit("Rename", [](Level& edited) { edited.name = "other"; });
    CHECK(settled_advice(rig)->shortcuts.size() == 1);
}

TEST_CASE("the pack's health comes in the background") {
    EditorRig rig;
    rig.home.write("a.json", level_text(cheatable()));
    open_file(rig.editor, rig.home.write("pack.json", pack_text({.levels = {"a.json", "gone.json"}})));
    rig.catch_up();
    settled_advice(rig);
    CHECK(rig.editor.advisor().health_of(rig.editor.pack->entries()[0])->headline() == "1 shortcut");
}

TEST_CASE("the problems of a moving level come in the background") {
    Level level = corner_puzzle();
    level.objects.edit(1, [](Object& piece) { piece.motion.spin = 1; });
    EditorRig rig(level);
    CHECK(eventually([&] {
        rig.wait(0.02);
        return !rig.problems().empty();
    }));
    CHECK(mentions(rig.problems().at(0).message, "won by waiting"));
}

}  // namespace
}  // namespace moonbeam::test
