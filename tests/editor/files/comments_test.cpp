#include <doctest/doctest.h>

#include "core/io/for_players.hpp"
#include "core/io/level_file.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/edits/solution_edits.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/edits/terrain.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {
namespace {

constexpr std::string_view level_with_comments = R"(// A draft.
{
  "format": "moonbeam-level",
  "version": 1,
  "id": "draft",
  "size": [960, 540],
  "prefabs": [
    // of the prefab
    {"name": "p", "id": "p", "objects": [{"id": "a", "type": "wall", "length": 9}, {"id": "b", "type": "wall", "length": 5}]}
  ],
  "objects": [
    // left
    {"id": "l", "type": "wall", "position": [100, 100], "size": [40, 40]},
    // right
    {"id": "r", "type": "wall", "position": [120, 100], "size": [40, 40]},
    // of the copy
    {"id": "c", "prefab": "p", "position": [300, 300]},
    {"id": "m", "type": "mirror", "position": [600, 80], "length": 80, "player": {"rotate": true}}
  ],
  "solution": [
    // of the move
    {"object": "m", "angle": 225}
  ]
}
)";

}  // namespace

TEST_CASE("comments go with a deleted object and come back on undo") {
    EditorRig rig;
    open_level(rig.editor, rig.home.write("a.json", std::string(level_with_comments)));
    rig.tab().edited().select({0, 2, 3});
    rig.key("Delete");
    rig.key("Ctrl+S");
    const std::string saved = rig.home.read("a.json");
    CHECK(mentions(saved, "[\n    // right\n    {\"id\": \"r\""));
    CHECK_FALSE(mentions(saved, "left"));
    CHECK_FALSE(mentions(saved, "of the copy"));
    rig.key("Ctrl+Z");
    rig.key("Ctrl+S");
    CHECK(rig.home.read("a.json") == level_with_comments);
}

TEST_CASE("comments follow what they are about when an edit makes something else of it") {
    Level level = level_in(std::string(level_with_comments));
    std::string expected;
    SUBCASE("rename") {
        editor::rename(level, 1, "s");
        expected = "// right\n    {\"id\": \"s\"";
    }
    SUBCASE("unite") {
        editor::unite_shapes(level, {0, 1});
        expected = "// left\n    // right\n    {\"id\": \"l\"";
    }
    SUBCASE("detach") {
        editor::detach_copies(level, {3});
        expected = "// of the copy\n    {\"id\": \"c/a\"";
    }
    SUBCASE("make a prefab") {
        REQUIRE(editor::make_prefab(level, {1, 2}, "q", {}));
        expected = "// right\n    // of the copy\n    {\"name\": \"q\"";
    }
    SUBCASE("add to a prefab") {
        REQUIRE(editor::add_to_prefab(level, {2, 4}, {0}));
        expected = "// of the prefab\n    // left\n    {\"name\": \"p\"";
    }
    SUBCASE("solve again") {
        editor::replace_solution(level, {{"m", {}, 45}});
        expected = "// of the move\n    {\"object\": \"m\", \"angle\": 45}";
    }
    const std::string text = level_text(level);
    CHECK(mentions(text, expected));
    CHECK(std::ranges::count(text, '\n') - std::ranges::count(level_text(without_comments(level)), '\n') ==
          6);
    CHECK(level_in(text) == level);
}

TEST_CASE("changes to files that are not open keep their comments") {
    EditorRig rig;
    rig.home.write("b.json", std::string(level_with_comments));
    rig.home.write("a.json", level_text(without_comments(level_in(std::string(level_with_comments)))));
    open_file(rig.editor, rig.home.write("pack.json", R"({"format": "moonbeam-pack", "version": 1, "levels": [
        "a.json", // easy
        "b.json", // hard
        "a.json" // again
        ]})"));
    open_level(rig.editor, rig.home / "a.json");
    REQUIRE(rig.tab().try_edit("Edit", [](Level& level) {
        Prefab prefab = level.prefabs.front();
        prefab.objects.edit(0, [](Object& wall) { wall.shape = SegmentShape{7}; });
        return redefine(level, prefab);
    }));
    share_prefab(rig.editor, "p");
    rig.answer("Update");
    std::string expected(level_with_comments);
    expected.replace(expected.find("\"length\": 9") + 10, 1, "7");
    CHECK(rig.home.read("b.json") == expected);

    REQUIRE(rig.editor.pack->move(1, 0));
    REQUIRE(rig.editor.pack->duplicate(0));
    REQUIRE(rig.editor.pack->remove(2));
    CHECK(mentions(rig.home.read("pack.json"),
                   "[\n    // hard\n    \"b.json\",\n    \"b-2.json\",\n    // again\n    \"a.json\"\n  ]"));
}

}  // namespace moonbeam::test
