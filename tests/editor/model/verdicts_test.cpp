#include "editor/level/view/verdicts.hpp"

#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/opening.hpp"
#include "editor/shell/folder_listing.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

// "key" can light the switch, which opens the gate for good, and "vane" can light the house behind the gate.
Level latched_gate_with(const std::string& solution) {
    return level_in(level_file_with(R"("objects": [
        {"type": "light", "position": [80, 60]},
        {"id": "key", "type": "mirror", "position": [400, 60], "angle": 225, "length": 80,
         "player": {"grid": 20, "tray": true}},
        {"type": "switch", "position": [400, 180], "radius": 20, "latch": true},
        {"type": "light", "position": [400, 500], "angle": 270},
        {"id": "vane", "type": "mirror", "position": [400, 360], "angle": 90, "length": 80,
         "player": {"step": 45}},
        {"type": "wall", "position": [480, 270], "size": [960, 20]},
        {"type": "gate", "position": [620, 400], "angle": 90, "length": 240},
        {"type": "house", "position": [840, 360], "size": [80, 80]}], "solution": [)" +
                                    solution + "]"));
}

constexpr const char* key_and_back =
    R"({"object": "vane", "angle": 135}, {"object": "key", "position": [400, 60]},
    {"object": "key", "tray": true, "tick": 60})";

bool is_called_lost(const Level& level) {
    EditorRig rig(level);
    const auto advice = [&] { return rig.editor.advisor().advice_for(rig.tab().edited()); };
    REQUIRE(eventually([&] {
        rig.wait(0.1);
        return advice() != nullptr && advice()->intended;
    }));
    return editor::stored_solution_loses(level, *advice());
}

}  // namespace

TEST_CASE("a stored solution that wins by its timing is not said to lose") {
    CHECK_FALSE(is_called_lost(latched_gate_with(key_and_back)));
    CHECK(is_called_lost(latched_gate_with(R"({"object": "vane", "angle": 135})")));
}

TEST_CASE("the card of an open level never keeps the verdict of its file through an edit") {
    EditorRig rig;
    Level level = corner_puzzle();
    level.solution = {{"m", {}, 225}};
    const auto file = rig.home.write("a.json", level_text(level));
    open_file(rig.editor, rig.home.write("pack.json", pack_text({.levels = {"a.json"}})));
    open_level(rig.editor, file);
    const auto words = [&] { return card_verdict(rig.editor, rig.editor.pack->entries()[0]).words; };
    const auto comes_to = [&](std::string_view wanted) {
        return eventually([&] {
            rig.wait(0.1);
            return words() == wanted;
        });
    };
    REQUIRE(eventually([&] {
        rig.wait(0.1);
        return rig.editor.advisor().health_of(rig.editor.pack->entries()[0]) != nullptr;
    }));
    REQUIRE(comes_to("proved"));

    editor::Tab& tab = rig.tab();
    tab.edit("Spoil", [](Level& edited) { edited.solution = {{"m", {}, 200}}; });
    CHECK(words() != "proved");
    CHECK(comes_to("1 error"));
    new_level(rig.editor);
    CHECK(comes_to("unsaved changes"));
    rig.shell.show(tab);
    rig.key("Ctrl+Z");
    CHECK(comes_to("proved"));

    tab.edit("Spoil", [](Level& edited) { edited.solution = {{"m", {}, 200}}; });
    save_tab(rig.editor, tab);
    CHECK(words() != "proved");
}

TEST_CASE("a won playtest counts its pieces beside those of the stored solution") {
    const Level level = latched_gate_with(key_and_back);
    const std::vector<Move> moves{{"vane", {}, 45}, {"vane", {}, 135}, {"key", Vec2{400, 60}}};
    CHECK(editor::playtest_win_text(level, moves) ==
          "Solved. Stars count the pieces that end up moved: 2 here, 1 in the stored solution.");
    CHECK(editor::playtest_win_text(latched_gate_with(""), level.solution) ==
          "Solved. Stars count the pieces that end up moved: 1. No solution is stored.");
}

TEST_CASE("files of one name are told apart by as few folders as it takes") {
    const std::vector<std::filesystem::path> files{
        "/a/x/l.json", "/b/x/l.json", "/a/y/l.json", "/l.json", "/a/x/m.json", "", ""};
    const std::vector<std::string> folders{"a/x", "b/x", "y", "/", "", "", ""};
    for (std::size_t i = 0; i < files.size(); ++i)
        CHECK(editor::telling_folders(files[i], files) == folders[i]);
}

}  // namespace moonbeam::test
