#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "editor/level/files/exchange.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/rigs/games.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

Level with_house_outside() {
    Level level = easy_level("a", "Dawn");
    level.objects.add(house("lost", {5000, 5000}));
    return level;
}

TEST_CASE("the editor asks before it exports a pack without a level's unsaved changes") {
    EditorRig rig;
    open_file(rig.editor, rig.home.write("a.json", level_text(corner_puzzle())));
    open_file(rig.editor, rig.home.write("pack.json", pack_text({.levels = {"a.json"}})));
    rig.tab().edit("Name", [](Level& level) { level.name = "new"; });
    browse_and_export(rig.editor, editor::ExportKind::pack_page);
    CHECK(mentions(rig.prompt().text, "a.json"));
    rig.answer("Cancel");
    CHECK_FALSE(rig.file_request());
    rig.key("Ctrl+S");
    browse_and_export(rig.editor, editor::ExportKind::pack_page);
    CHECK(rig.file_request());
}

TEST_CASE("the editor can save all of a pack's levels and then export it") {
    EditorRig rig;
    for (const char* file : {"a.json", "b.json"}) {
        open_file(rig.editor, rig.home.write(file, level_text(easy_level(file, "Dawn"))));
        rig.tab().edit("Name", [](Level& level) { level.name = "Dusk"; });
    }
    open_file(rig.editor, rig.home.write("pack.json", pack_text({.levels = {"a.json", "b.json"}})));
    SUBCASE("each is saved") {
        browse_and_export(rig.editor, editor::ExportKind::pack_page);
        rig.answer("Save and export");
        CHECK(level_in(rig.home.read("a.json")).name == "Dusk");
        CHECK(level_in(rig.home.read("b.json")).name == "Dusk");
        CHECK(rig.file_request());
    }
    SUBCASE("a save that is cancelled stops the export") {
        rig.home.write("a.json", level_text(easy_level("a", "Theirs")));
        browse_and_export(rig.editor, editor::ExportKind::pack_page);
        rig.answer("Save and export");
        REQUIRE(rig.question() == "Overwrite the changed file?");
        rig.answer("Cancel");
        CHECK(level_in(rig.home.read("a.json")).name == "Theirs");
        CHECK_FALSE(rig.file_request());
    }
}

TEST_CASE("the editor asks before it exports a level with errors as a page") {
    EditorRig rig(with_house_outside());
    browse_and_export(rig.editor, editor::ExportKind::level_page);
    rig.choose_file(rig.home / "game.html");
    REQUIRE(rig.question() == "Export with errors?");
    CHECK(mentions(rig.prompt().text, R"(object "lost": it lies outside the level)"));
    SUBCASE("Enter cancels") {
        rig.shell.answer(rig.prompt().preferred);
        CHECK(rig.question().empty());
        CHECK_FALSE(std::filesystem::exists(rig.home / "game.html"));
    }
    SUBCASE("or it goes on") {
        rig.answer("Export anyway");
        CHECK(rig.question() == "Include the solutions?");
    }
}

TEST_CASE("the editor names a pack's missing and faulty levels before the export") {
    EditorRig rig;
    open_file(rig.editor,
              write_game(rig.home, {easy_level("b", ""), with_house_outside()}, {.levels = {"gone.json"}}));
    browse_and_export(rig.editor, editor::ExportKind::pack_page);
    rig.choose_file(rig.home / "game.html");
    REQUIRE(rig.question() == "Export with errors?");
    CHECK(mentions(rig.prompt().text, "gone.json"));
    CHECK_FALSE(mentions(rig.prompt().text, "2.json"));
    CHECK(mentions(rig.prompt().text, "3.json"));
}

TEST_CASE("the editor publishes a picture from outside only when told to and lists what a page holds") {
    EditorRig rig;
    rig.home.write("game/art/sky.png", png_of(4, 2, red_pixel, red_pixel));
    Level level = easy_level("a", "Dawn");
    level.backdrop = {"../art/sky.png"};
    open_file(rig.editor, rig.home.write("game/levels/a.json", level_text(level)));
    const auto start_export = [&] {
        browse_and_export(rig.editor, editor::ExportKind::level_page);
        rig.choose_file(rig.home / "game.html");
    };
    start_export();
    REQUIRE(rig.question() == "Publish pictures from outside the folder?");
    rig.shell.answer(rig.prompt().preferred);
    CHECK(rig.question().empty());

    SUBCASE("the designer says so") {
        start_export();
        rig.answer("Publish them");
    }
    SUBCASE("the folder of the level's pack is not outside") {
        open_file(rig.editor, rig.home.write("game/pack.json", pack_text({.levels = {"levels/a.json"}})));
        start_export();
    }
    REQUIRE(rig.question() == "Include the solutions?");
    CHECK(mentions(rig.prompt().text, "art/sky.png (4 by 2 pixels)"));
}

TEST_CASE("an export never takes the place of a picture or a level") {
    EditorRig rig(easy_level("a", "Dawn"));
    for (const std::string& bytes : {png_of(2, 2, red_pixel, red_pixel), level_text(corner_puzzle())}) {
        browse_and_export(rig.editor, editor::ExportKind::tiled_map);
        rig.choose_file(rig.home.write("map.tmj", bytes));
        REQUIRE(rig.question() == "Nothing was written");
        rig.shell.answer(0);
        CHECK(rig.home.read("map.tmj") == bytes);
    }
}

TEST_CASE("a sound level and a Tiled map are exported without that question") {
    EditorRig sound(easy_level("a", "Dawn"));
    browse_and_export(sound.editor, editor::ExportKind::level_page);
    sound.choose_file(sound.home / "game.html");
    CHECK(sound.question() == "Include the solutions?");

    EditorRig unfinished(with_house_outside());
    browse_and_export(unfinished.editor, editor::ExportKind::tiled_map);
    unfinished.choose_file(unfinished.home / "map.tmx");
    CHECK(mentions(unfinished.home.read("map.tmx"), "lost"));
}

}  // namespace
}  // namespace moonbeam::test
