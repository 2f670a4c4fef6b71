#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/level/prefabs.hpp"
#include "editor/workspace/level_files.hpp"
#include "editor/workspace/other_files.hpp"
#include "editor/workspace/pack_sharing.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

bool soon(EditorRig& rig, const std::function<bool()>& condition) {
    return eventually([&] {
        rig.wait(1.1);
        return condition();
    });
}

}  // namespace

TEST_CASE("a picture follows its file and a problem names it while it is broken") {
    EditorRig rig;
    open_file(rig.editor, rig.home.write("tree.png", png_of(40, 80, red_pixel, red_pixel)));
    rig.answer("Scenery");
    CHECK(rig.newest().scenery);
    CHECK(rig.newest().shape == Shape(BoxShape{{40, 80}}));
    const auto width = [&] {
        const auto file = rig.editor.pictures().find(rig.newest().look.picture.path);
        return file != rig.editor.pictures().end() && file->second.picture ? file->second.picture->width : 0;
    };
    CHECK(soon(rig, [&] { return width() == 40; }));
    rig.home.write("tree.png", "not yet");
    REQUIRE(soon(rig, [&] { return !rig.tab().picture_problems.empty(); }));
    CHECK(mentions(rig.tab().picture_problems.front().message, "tree.png"));
    rig.home.write("tree.png", png_of(50, 80, red_pixel, red_pixel));
    CHECK(soon(rig, [&] { return width() == 50 && rig.tab().picture_problems.empty(); }));
}

TEST_CASE("a level names its pictures from wherever it is saved") {
    EditorRig rig;
    open_file(rig.editor, rig.home.write("sky.png", png_of(4, 4, red_pixel, red_pixel)));
    rig.answer("Backdrop");
    rig.key("Ctrl+S");
    rig.choose_file(rig.home / "a.json");
    CHECK(mentions(rig.home.read("a.json"), R"("backdrop": "sky.png")"));
    std::filesystem::create_directory(rig.home / "deeper");
    rig.key("Ctrl+Shift+S");
    rig.choose_file(rig.home / "deeper/b.json");
    CHECK(mentions(rig.home.read("deeper/b.json"), R"("backdrop": "../sky.png")"));
    rig.key("Ctrl+E");
    rig.choose_file(rig.home / "game.html");
    CHECK(rig.question() == "Publish pictures from outside the folder?");
    CHECK(mentions(rig.editor.prompts.front().text, "outside the level's folder"));
    rig.answer("Cancel");
    rig.command("Collect the pictures");
    rig.key("Ctrl+S");
    CHECK(mentions(rig.home.read("deeper/b.json"), R"("backdrop": "art/sky.png")"));
    CHECK(rig.home.read("deeper/art/sky.png") == rig.home.read("sky.png"));
}

TEST_CASE("a pack shares a prefab and a theme with its levels") {
    EditorRig rig;
    for (const char* name : {"a.json", "b.json"}) rig.home.write(name, dressed_level_text());
    rig.home.write("c.json", level_text({}));
    open_file(rig.editor, rig.home.write("pack.json", pack_text({.levels = {"a.json", "b.json", "c.json"}})));
    open_level(rig.editor, rig.home / "a.json");
    REQUIRE(soon(rig, [&] { return rig.editor.pack->entries().back().level.has_value(); }));
    rig.tab().try_edit("Edit", [](Level& level) {
        Prefab door = *find_prefab(level.prefabs, "door");
        door.objects.edit(1, [](Object& bar) { bar.shape = SegmentShape{100}; });
        return redefine(level, door);
    });
    share_prefab(rig.editor, "door");
    rig.answer("Update");
    const Level other = level_in(rig.home.read("b.json"));
    CHECK(other.objects.find("door1/bar")->shape == Shape(SegmentShape{100}));
    CHECK(other.objects.find("door1/bar")->as<Gate>()->open);
    CHECK(other.backdrop.path == "art/sky.png");
    share_theme(rig.editor);

    open_level(rig.editor, rig.home / "c.json");
    CHECK(pack_theme(rig.editor).base == ThemeName::dusk);
    rig.editor.brush.tool = editor::Tool::prefab;
    rig.editor.brush.prefab = "door";
    rig.click({200, 200});
    rig.key("Ctrl+S");
    CHECK(level_in(rig.home.read("c.json")).objects.find("door1/bar")->position == Vec2{240, 200});
}

}  // namespace moonbeam::test
