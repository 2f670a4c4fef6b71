#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/replay_file.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"
#include "tests/support/levels.hpp"
#include "tests/web/exported_game.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("a level is won by mouse and by touch and the progress and the playtest file outlast a reload") {
    const std::filesystem::path pack = MOONBEAM_LEVELS "/campaign/1-first-light/pack.json";
    for (const bool phone : {false, true}) {
        CAPTURE(phone);
        const Vec2 pixels = phone ? Vec2{1170, 2532} : Vec2{1280, 720};
        Browser browser(pixels, phone ? 3 : 1, phone);
        const std::filesystem::path page = exported(browser, pack);
        browser.open(page);
        GameScreens twin = page_twin(pack, pixels, phone ? 3 : 1);
        choose_in_both(browser, twin, "Play");
        drag_to_solution(twin, [&](Vec2 from, Vec2 to) { browser.drag(from, to); });
        wait_for_end(twin);
        REQUIRE(browser.shows(" - Won - "));

        browser.open(page);
        twin.back();
        twin.back();
        const std::vector<SharedPlay> plays = download_plays(browser, twin);
        CHECK(plays.at(0)->won_at);
        CHECK(run_replay(plays[0]->replay()).value().state_hash() == plays[0]->play.hash);
        choose_in_both(browser, twin, "Back");
        choose_in_both(browser, twin, "Continue");
        CHECK(browser.shows("Lights out"));
    }
}

TEST_CASE("the browser's Back button goes from a level to the level select and to the title") {
    const std::filesystem::path pack = MOONBEAM_LEVELS "/campaign/1-first-light/pack.json";
    Browser browser({800, 600}, 1, false);
    browser.open(exported(browser, pack));
    GameScreens twin = page_twin(pack, {800, 600});
    choose_in_both(browser, twin, "Play");
    for (int step = 0; step < 2; ++step) {
        browser.evaluate("history.back()");
        twin.back();
        CHECK(browser.shows(twin.title()));
    }
}

TEST_CASE("the page has the same state hash as the native build for every shipped level") {
    Browser browser({800, 600}, 1, false);
    std::vector<std::filesystem::path> files = shipped_level_files();
    files.emplace_back(MOONBEAM_LEVELS "/sandboxes/tumble.json");
    browser.open(exported(
        browser, browser.folder.write("pack.json", pack_text({.levels = {files.begin(), files.end()}}))));
    for (std::size_t i = 0; i < files.size(); ++i) {
        CAPTURE(files[i]);
        const Level level = load_level(files[i]).value().level;
        CHECK(browser.evaluate(fmt::format("solutionHash({}, 900)", i)) ==
              hash_text(run_replay({level, level.solution, 900}).value().state_hash()));
    }
}

TEST_CASE("a title stays text and solutions can be left out") {
    Browser browser({800, 600}, 1, false);
    Level level = corner_puzzle();
    level.name = "</script><script>window.broken = 1</script><!-- 第一关";
    level.solution = {{"m", {}, 224.987}};
    browser.open(
        exported(browser, browser.folder.write("level.json", level_text(level)), {"--no-solutions"}));
    CHECK(browser.evaluate("document.title") == level.name + " - Moonbeam");
    CHECK(browser.evaluate("'broken' in window") == "false");
    CHECK_FALSE(mentions(browser.folder.read("game.html"), "224.987"));
}

TEST_CASE("an export names a level's errors and still writes the page") {
    const Scratch folder;
    Level level = easy_level("a", "Dawn");
    level.objects.add(house("lost", {5000, 5000}));
    const auto file = folder.write("level.json", level_text(level));
    const Finished run = run_program({MOONBEAM_PROGRAM, "export", file, "-o", folder / "game.html"});
    CHECK(run.status == 1);
    CHECK(mentions(run.err, R"(level.json: object "lost": it lies outside the level)"));
    CHECK(mentions(folder.read("game.html"), "Dawn"));
}

TEST_CASE("a page of a level without a name has its file's name as the title") {
    Browser browser({800, 600}, 1, false);
    browser.open(exported(browser, browser.folder.write("ridge.json", level_text(easy_level("", "")))));
    CHECK(browser.evaluate("document.title") == "ridge - Moonbeam");
}

TEST_CASE("the player can read the libraries' notices") {
    Browser browser({800, 600}, 1, false);
    browser.open(exported(browser, MOONBEAM_LEVELS "/campaign/1-first-light/pack.json"));
    CHECK_FALSE(mentions(browser.evaluate("document.body.innerText"), "musl"));
    browser.click({770, 12});
    const std::string shown = browser.evaluate("document.body.innerText");
    for (const char* words : {"Victor Zverovich", "Simon Brand", "Niels Lohmann", "Nemanja Trifunovic",
                              "Eric Niebler", "The Emscripten Authors", "Rich Felker", "LLVM Exceptions",
                              "Permission is hereby granted", "END OF TERMS AND CONDITIONS"}) {
        CAPTURE(words);
        CHECK(mentions(shown, words));
    }
}

}  // namespace
}  // namespace moonbeam::test
