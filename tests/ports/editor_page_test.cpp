#include "tests/ports/editor_page.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/rigs/games.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

TEST_SUITE("page") {
    TEST_CASE("the editor's page is one file of at most 10 MB") {
        CHECK(std::filesystem::file_size(editor_page_file()) <= 10'000'000);
    }

    TEST_CASE("a click lands on the same place of the level at any density of pixels") {
        std::vector<Vec2> places;
        for (const double scale : {1, 2}) {
            EditorPage page(scale);
            page.open(editor_page_file(), link_to_edit({}));
            CHECK(page.evaluate("editorCanvas.width") == fmt::format("{}", EditorPage::size.x * scale));
            CHECK_FALSE(warns_before_closing(page));
            place_house(page, scale);
            CHECK(warns_before_closing(page));
            page.press_letter('s', EditorPage::with_control);
            page.enter("one");
            places.push_back(level_in(page.downloaded("one.json")).objects[0].position);
            CHECK(eventually([&] { return !warns_before_closing(page); }));
        }
        CHECK(places[0] == places[1]);
    }

    TEST_CASE_FIXTURE(EditorPage, "a draft is offered after its tab has crashed and not while that lives") {
        open(editor_page_file(), link_to_edit({}));
        place_house(*this);
        REQUIRE(eventually([&] { return stores_file(*this, "/1.json"); }));

        add_tab();
        open(editor_page_file(), link_to_edit(easy_level("a", "Other")));
        REQUIRE(shows("Other - "));
        press_letter('s', with_control);
        enter("other");
        REQUIRE(eventually([&] { return stores_file(*this, "/other.json"); }));

        show_tab(0);
        CHECK(eventually(
            [&] { return evaluate("engine.FS.readdir('/browser').includes('other.json')") == "true"; }));
        crash_tab();
        add_tab();
        open(editor_page_file());
        REQUIRE(shows("Recover unsaved work?"));
        press_key("Enter", "Enter");
        press_letter('s', with_control);
        enter("back");
        CHECK(level_in(downloaded("back.json")).objects[0].id == "house1");
        CHECK(eventually([&] { return stores_file(*this, "/back.json"); }));
        CHECK(stores_file(*this, "/other.json"));
    }

    TEST_CASE_FIXTURE(EditorPage, "a dropped zip of a pack comes back whole and exports as a game") {
        const Scratch game;
        Level dawn = easy_level("a", "Dawn");
        dawn.backdrop = {"art/небо.png"};
        game.write("art/небо.png", png_of(8, 8, red_pixel, blue_pixel));
        write_game(game, {dawn, easy_level("b", "Noon")}, {.name = "Day"});
        REQUIRE(run_program({"env", "-C", game.path(), "zip", "-r", folder / "sent.zip", "."}).status == 0);
        open(editor_page_file());
        drop(folder / "sent.zip");
        REQUIRE(eventually([&] { return stores_file(*this, "/sent/pack.json"); }));

        command("download the pack");
        downloaded("Day.zip");
        REQUIRE(run_program({"unzip", "-d", folder / "back", folder / "Day.zip"}, {{"LC_ALL", "C.UTF-8"}})
                    .status == 0);
        CHECK(run_program({"diff", "-r", game.path(), folder / "back"}).status == 0);

        command("export the pack");
        press_key("Enter", "Enter");
        REQUIRE(shows("Include the solutions?"));
        press_key("Enter", "Enter");
        CHECK(mentions(downloaded("Day.html"), "data:image/png;base64,"));
        add_tab();
        open(folder / "Day.html");
        CHECK(shows("Day - "));
    }

    TEST_CASE_FIXTURE(EditorPage, "a file that the browser has in another version replaces nothing") {
        open(editor_page_file());
        drop(folder.write("level.json", level_text(easy_level("a", "First"))));
        REQUIRE(shows("level.json - "));
        drop(folder.write("level.json", level_text(easy_level("a", "Second"))));
        REQUIRE(shows("Which version?"));
        press_key("Enter", "Enter");
        REQUIRE(shows("level.json - "));
        const auto text_of = [&](std::string_view path) {
            return evaluate(fmt::format("new TextDecoder().decode(engine.FS.readFile('/browser/{}'))", path));
        };
        CHECK(mentions(text_of("level.json"), "First"));
        CHECK(mentions(text_of("copy 2/level.json"), "Second"));
    }

    TEST_CASE_FIXTURE(EditorPage,
                      "a reload brings back the last level and not the game of a link that was only copied") {
        open(editor_page_file());
        drop(folder.write("level.json", level_text(easy_level("a", "Dawn"))));
        REQUIRE(shows("level.json - "));
        command("copy link to play");
        REQUIRE(eventually([&] { return evaluate("location.hash").starts_with("#play="); }));
        const std::string link = evaluate("location.hash");
        REQUIRE(eventually(
            [&] { return stores_file(*this, "/settings.json") && stores_file(*this, "/level.json"); }));
        reload();
        CHECK(shows("level.json - "));
        add_tab();
        open(editor_page_file(), link);
        REQUIRE(shows("Dawn - "));
        // What another tab saves does not end the game.
        evaluate("writeFile('/browser/new.json', new Uint8Array(1)); storeChanges(); takeTurn()");
        CHECK(mentions(evaluate("document.title"), "Dawn - "));
    }

    TEST_CASE_FIXTURE(EditorPage, "a damaged zip and a damaged link are explained") {
        const std::string link = link_to_edit(easy_level("a", "Dawn"));
        open(editor_page_file(), link.substr(0, link.size() - 9));
        REQUIRE(shows("The link cannot be opened"));
        press_key("Enter", "Enter");
        drop(folder.write("bad.zip", "PK\3\4 and no more"));
        CHECK(shows("The files cannot be opened"));
    }

    TEST_CASE_FIXTURE(EditorPage, "on a Mac the shortcuts take Cmd") {
        call("Emulation.setUserAgentOverride", R"("userAgent": "Macintosh", "platform": "MacIntel")");
        open(editor_page_file(), link_to_edit({}));
        place_house(*this);
        press_letter('z', with_command);
        CHECK(shows("Untitled - "));
    }
}

}  // namespace
}  // namespace moonbeam::test
