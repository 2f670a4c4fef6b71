#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "editor/commands/advice_commands.hpp"
#include "editor/workspace/other_files.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

Level cheatable() {
    Level level = corner_puzzle();
    level.objects.add(with_rights(mirror("far", {800, 300}, 0), {.rotate = true}));
    level.solution = {{"m", {}, 193.283}, {"far", {}, 276.264}};
    return level;
}

const editor::Advice* settled_advice(EditorRig& rig) {
    eventually([&] {
        rig.wait(0.02);
        return !rig.editor.advisor.busy();
    });
    return rig.editor.advisor.advice_for(rig.tab());
}

TEST_CASE("advice is never stale and a shortcut is blocked by one undoable edit") {
    EditorRig rig(cheatable());
    REQUIRE(settled_advice(rig)->shortcuts.size() == 1);
    CHECK_FALSE(rig.editor.advisor.map_for(rig.tab())->winning.empty());
    block_shortcut(rig.editor, 0);
    CHECK(rig.newest().is<Wall>());
    CHECK(rig.editor.advisor.advice_for(rig.tab()) == nullptr);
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
    CHECK(rig.editor.advisor.advice_for(rig.tab()) == nullptr);
}

TEST_CASE("the pack's health comes in the background") {
    EditorRig rig;
    rig.home.write("a.json", level_text(cheatable()));
    open_file(rig.editor, rig.home.write("pack.json", pack_text({.levels = {"a.json", "gone.json"}})));
    rig.editor.refresh();
    settled_advice(rig);
    CHECK(rig.editor.advisor.health_of(rig.editor.pack->entries()[0])->headline() == "1 shortcut");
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
