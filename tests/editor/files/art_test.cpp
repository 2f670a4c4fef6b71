#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/level/prefabs.hpp"
#include "core/pictures/picture_codec.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/opening.hpp"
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
    CHECK(mentions(rig.prompt().text, "outside the level's folder"));
    rig.answer("Cancel");
    rig.command("Collect the pictures");
    rig.key("Ctrl+S");
    CHECK(mentions(rig.home.read("deeper/b.json"), R"("backdrop": "art/sky.png")"));
    CHECK(rig.home.read("deeper/art/sky.png") == rig.home.read("sky.png"));
}

TEST_CASE("a collected photograph is upright and has no notes and is copied once") {
    EditorRig rig;
    const std::string comment(
        "\xFF\xFE\0\x08"
        "by Ada",
        10);
    constexpr std::uint8_t turned_clockwise = 6;
    const std::string photo = jpeg_of(32, 16, red_pixel, blue_pixel, turned_clockwise).insert(2, comment);
    rig.home.write("photo.jpg", photo);
    for (const char* file : {"game/a.json", "game/b.json"}) {
        open_file(rig.editor, rig.home.write(file, level_file_with(R"("backdrop": "../photo.jpg")")));
        rig.command("Collect the pictures");
        CHECK(mentions(rig.shell.notice.value().text, "without a photo's place or author"));
        rig.command("Collect the pictures");
        CHECK(rig.level().backdrop.path.ends_with("game/art/photo.jpg"));
    }
    CHECK_FALSE(std::filesystem::exists(rig.home / "game/art/photo-2.jpg"));
    CHECK(rig.home.read("photo.jpg") == photo);
    const std::string copy = rig.home.read("game/art/photo.jpg");
    CHECK_FALSE(mentions(copy, "by Ada"));
    CHECK_FALSE(mentions(copy, "Exif"));
    const Picture shown = decode_picture(copy).value();
    REQUIRE(shown.size() == Vec2{16, 32});
    // The red corner has gone from the top left to the top right.
    CHECK(shown.rgba.at(0) < 20);
    CHECK(shown.rgba.at(std::size_t{15} * 4) > 235);
}

TEST_CASE("collecting takes no link for a copy") {
    EditorRig rig;
    rig.home.write("private/sky.png", png_of(4, 4, red_pixel, red_pixel));
    open_file(rig.editor, rig.home.write("game/a.json", level_file_with(R"("backdrop": "art/sky.png")")));
    SUBCASE("to the picture") {
        std::filesystem::create_directory(rig.home / "game/art");
        std::filesystem::create_symlink(rig.home / "private/sky.png", rig.home / "game/art/sky.png");
        rig.command("Collect the pictures");
        CHECK(rig.level().backdrop.path.ends_with("game/art/sky-2.png"));
    }
    SUBCASE("to its folder") {
        std::filesystem::create_directory_symlink(rig.home / "private", rig.home / "game/art");
        rig.command("Collect the pictures");
        CHECK(rig.question() == "The pictures were not copied");
    }
}

TEST_CASE("a picture outside the folders of the level and of its pack is a problem") {
    EditorRig rig;
    rig.home.write("game/art/sky.png", png_of(4, 4, red_pixel, red_pixel));
    open_file(rig.editor,
              rig.home.write("game/levels/a.json", level_file_with(R"("backdrop": "../art/sky.png")")));
    REQUIRE(soon(rig, [&] { return rig.tab().picture_problems.size() == 1; }));
    CHECK(mentions(rig.tab().picture_problems.front().message, "art/sky.png"));
    SUBCASE("until it is collected") {
        rig.command("Collect the pictures");
    }
    SUBCASE("until the pack is open") {
        open_file(rig.editor, rig.home.write("game/pack.json", pack_text({.levels = {"levels/a.json"}})));
    }
    SUBCASE("until the level is saved beside it") {
        rig.key("Ctrl+Shift+S");
        rig.choose_file(rig.home / "game/a.json");
    }
    CHECK(soon(rig, [&] { return rig.tab().picture_problems.empty(); }));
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
