#include <doctest/doctest.h>

#include "editor/level/commands/offers.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

Level with_a_cheat() {
    Level level = corner_puzzle();
    level.name = "Mine";
    level.objects.add(with_rights(mirror("far", {800, 300}, 0), {.rotate = true}));
    level.solution = {{"m", {}, 193.283}, {"far", {}, 276.264}};
    return level;
}

const editor::Offers& first_offers(EditorRig& rig) {
    REQUIRE(eventually([&] {
        rig.wait(0.02);
        return !rig.editor.gallery().offers().list.empty() || !rig.editor.gallery().is_searching();
    }));
    return rig.editor.gallery().offers();
}

TEST_CASE("a repair is only a preview until it is applied, as one undoable edit") {
    EditorRig rig(with_a_cheat());
    rig.key("Shift+U");
    REQUIRE_FALSE(first_offers(rig).list.empty());
    CHECK(rig.level() == with_a_cheat());
    const Level offered = rig.editor.gallery().offers().list.at(rig.editor.gallery().chosen()).level;
    apply_offer(rig.editor);
    CHECK_FALSE(rig.is_blocked());
    CHECK(rig.level() == offered);
    CHECK_FALSE(rig.tab().selected().empty());
    CHECK(analyse(rig.level(), {}).is_proved);
    rig.key("Ctrl+Z");
    CHECK(rig.level() == with_a_cheat());
}

TEST_CASE("a repair does not overwrite a change that came while it was on offer") {
    EditorRig rig(with_a_cheat());
    offer_repairs(rig.editor);
    first_offers(rig);
    rig.tab().edit("Reload", [](Level& level) {
        level.objects.add(box("new", Wall{}, {100, 400}, {40, 40}));
    });
    apply_offer(rig.editor);
    CHECK(rig.level().objects.size() == with_a_cheat().objects.size() + 1);
    CHECK(first_offers(rig).list.at(0).level.objects.find("new") != nullptr);
}

TEST_CASE("without a stored solution there is nothing to apply, and the dialog says why") {
    Level level = with_a_cheat();
    level.solution.clear();
    EditorRig rig(level);
    offer_repairs(rig.editor);
    CHECK(mentions(first_offers(rig).finding, "no stored solution"));
    apply_offer(rig.editor);
    close_gallery(rig.editor);
    CHECK(rig.tab().document().steps().empty());
}

TEST_CASE("a generated puzzle opens unsaved in a tab of its own, and the recipe is remembered") {
    EditorRig rig(with_a_cheat());
    offer_puzzles(rig.editor);
    change_recipe(rig.editor, {PuzzleStyle::board, 1, 2});
    CHECK(rig.editor.gallery().recipe().with == usual_ingredients(PuzzleStyle::board, 1));
    first_offers(rig);
    open_offer(rig.editor);
    CHECK(rig.editor.tabs().size() == 2);
    CHECK(rig.level().cell > 0);
    CHECK(rig.tab().document().unsaved());
    offer_puzzles(rig.editor);
    CHECK(rig.editor.gallery().recipe().style == PuzzleStyle::board);
}

TEST_CASE("a variation takes the level's place under its name") {
    Level level = with_a_cheat();
    level.size = {960, 540};
    EditorRig rig(level);
    offer_variations(rig.editor);
    change_recipe(rig.editor, {.difficulty = 1, .pieces = 1, .kept = rig.editor.gallery().recipe().kept});
    first_offers(rig);
    apply_offer(rig.editor);
    CHECK(rig.level().name == "Mine");
    CHECK(rig.level().solution.size() == 1);
    rig.key("Ctrl+Z");
    CHECK(rig.level() == level);
}

}  // namespace
}  // namespace moonbeam::test
