#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/io/json.hpp"
#include "core/io/to_data.hpp"
#include "tests/released/files.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"
#include "tests/support/levels.hpp"
#include "tests/web/exported_game.hpp"

namespace moonbeam::test {
namespace {

struct Player {
    static constexpr Vec2 pixels{800, 600};

    void open(const std::filesystem::path& pack) { browser.open(exported(browser, pack)); }

    /// Enter on the title or the level select starts the first level that is not won.
    std::string start_next_level() {
        const std::string before = browser.evaluate("document.title");
        browser.press_key("Enter", "Enter");
        REQUIRE(eventually([&] { return browser.evaluate("document.title") != before; }));
        return browser.evaluate("document.title");
    }

    std::string next_level_in(const std::filesystem::path& pack) {
        open(pack);
        return start_next_level();
    }

    /// The level in play is an `easy_level`.
    void win() {
        GameScreens twin = twin_of({{"", {easy_level("", "")}}});
        twin.resize(pixels, 1);
        drag_to_solution(twin, [&](Vec2 from, Vec2 to) { browser.drag(from, to); });
        REQUIRE(browser.shows(" - Won - "));
    }

    void store(const std::string& key, const std::string& value) {
        browser.evaluate(
            fmt::format("localStorage.setItem({}, {})", json_text(to_data(key)), json_text(to_data(value))));
    }

    void store_released(const std::filesystem::path& name) {
        const Data storage = parse_json(released_text(name)).value().root;
        for (const DataEntry& item : std::get<Data::Map>(storage.value))
            store(item.key, std::get<std::string>(item.data.value));
    }

    Browser browser{pixels, 1, false};
    Scratch game;
    std::vector<Level> day{easy_level("", "Dawn"), easy_level("", "Noon"), easy_level("", "Dusk")};
};

TEST_CASE_FIXTURE(Player, "a stale tab takes no win away and learns of the other tab's") {
    const auto pack = write_game(game, day);
    REQUIRE(next_level_in(pack) == "Dawn - Moonbeam");
    win();
    browser.add_tab();
    REQUIRE(next_level_in(pack) == "Noon - Moonbeam");
    win();

    browser.show_tab(0);
    browser.press_key("r", "KeyR");
    REQUIRE(browser.shows("Dawn - Moonbeam"));
    win();
    browser.press_key("Escape", "Escape");
    REQUIRE(browser.shows("pack - Moonbeam"));
    CHECK(start_next_level() == "Dusk - Moonbeam");
    CHECK(next_level_in(pack) == "Dusk - Moonbeam");
}

TEST_CASE_FIXTURE(Player, "two games of one name keep their own progress and a new export keeps it too") {
    const Scratch other_game;
    const auto pack = write_game(game, day);
    const auto other = write_game(other_game, {easy_level("", "Spring"), easy_level("", "Summer")});
    REQUIRE(next_level_in(pack) == "Dawn - Moonbeam");
    win();
    REQUIRE(next_level_in(other) == "Spring - Moonbeam");
    win();
    CHECK(next_level_in(pack) == "Noon - Moonbeam");
    CHECK(next_level_in(other) == "Summer - Moonbeam");

    day[0].time_limit = 30;
    day.push_back(easy_level("", "Night"));
    CHECK(next_level_in(write_game(game, day, {.name = "A day"})) == "Noon - Moonbeam");
    const Scratch moved;
    CHECK(next_level_in(write_game(moved, day, {.name = "A day"})) == "Noon - Moonbeam");
}

TEST_CASE_FIXTURE(Player, "a save under the game's name carries over and outlasts that item") {
    const auto pack = write_game(game, day);
    open(pack);
    store("moonbeam result: damaged", "{oops");
    store(
        "moonbeam progress: pack",
        R"({"format": "moonbeam-progress", "version": 1, "levels": [{"id": "1.json", "stars": 2, "ticks": 500}]})");
    CHECK(next_level_in(pack) == "Noon - Moonbeam");
    store("moonbeam progress: pack", R"({"format": "moonbeam-progress", "version": 1, "levels": []})");
    CHECK(next_level_in(pack) == "Noon - Moonbeam");
}

TEST_CASE_FIXTURE(Player, "what the released page stored carries over") {
    open(released("levels/pack.json"));
    store_released("page-storage.json");
    CHECK(next_level_in(released("levels/pack.json")) == "Over the ridge - Moonbeam");
}

TEST_CASE_FIXTURE(Player, "b4c7428: a page's wins and skips and unsent playtest file carry over") {
    const auto pack = released("b4c7428/game/pack.json");
    open(pack);
    store_released("b4c7428/page-storage.json");
    open(pack);
    GameScreens twin = page_twin(pack, pixels);
    const std::vector<SharedPlay> plays = download_plays(browser, twin);
    REQUIRE(plays.size() == 3);
    CHECK(plays[0]->play.end == PlayEnd::won);
    CHECK(plays[0]->play.rating == 5);
    CHECK(plays[1]->play.end == PlayEnd::skipped);

    CHECK(next_level_in(released("b4c7428/game/without-id.json")) == "Sluice - Moonbeam");
    CHECK(next_level_in(pack) == "Rockfall - Moonbeam");
}

TEST_CASE_FIXTURE(Player,
                  "an unsent playtest file outlasts a new name and a move and an id and stays its game's") {
    const auto has_the_note = [&](const std::filesystem::path& pack) {
        open(pack);
        return mentions(browser.evaluate("othersRecording()"), "too dark");
    };
    next_level_in(write_game(game, day));
    browser.press_key("n", "KeyN");
    REQUIRE(eventually([&] { return browser.evaluate("isDialogOpen()") == "true"; }));
    browser.evaluate(
        "document.querySelector('#question input').value = 'too dark';"
        "document.querySelector('#question button').click()");
    REQUIRE(eventually(
        [&] { return mentions(browser.evaluate("Object.values(localStorage).join()"), "too dark"); }));

    const Scratch moved;
    const Scratch elsewhere;
    CHECK_FALSE(has_the_note(write_game(elsewhere, {easy_level("", "Spring"), easy_level("", "Summer")})));
    CHECK(has_the_note(write_game(moved, day)));
    CHECK(has_the_note(write_game(moved, day, {.name = "A day"})));
    CHECK(has_the_note(write_game(moved, day, {.name = "A day", .id = "day"})));
    CHECK_FALSE(has_the_note(write_game(moved, day, {.id = "a copy"})));
    const auto pack = write_game(elsewhere, day, {.name = "Days", .id = "day"});
    CHECK(has_the_note(pack));
    GameScreens twin = page_twin(pack, pixels);
    CHECK(download_plays(browser, twin).at(0)->play.notes.at(0).text == "too dark");
}

TEST_CASE_FIXTURE(Player, "b4c7428: an unsent playtest file outlasts a new name and a new id") {
    open(write_game(game, day));
    store_released("b4c7428/page-storage.json");
    open(write_game(game, day, {.name = "Renamed", .id = "ada-lanterns"}));
    CHECK(mentions(browser.evaluate("othersRecording()"), "Courtyard"));

    game.write("rockfall.json", released_text("b4c7428/game/hard/rockfall.json"));
    open(game.write("other.json", pack_text({.name = "Sketches", .levels = {"rockfall.json"}, .id = "new"})));
    CHECK(mentions(browser.evaluate("othersRecording()"), "Rockfall"));
    CHECK_FALSE(mentions(browser.evaluate("othersRecording()"), "Courtyard"));
}

TEST_CASE_FIXTURE(Player, "a page asks the browser once to keep its storage") {
    open(write_game(game, day));
    browser.evaluate("var asked = 0; navigator.storage.persist = async () => ++asked > 0");
    start_next_level();
    win();
    CHECK(browser.evaluate("asked") == "1");
}

TEST_CASE_FIXTURE(Player, "a single level's save carries over from an empty name and from an empty id") {
    // The command saved in the first way, and the editor in the second.
    for (const auto& [name, id] : {std::pair{"", "ridge.json"}, {"ridge", ""}}) {
        const auto level = game.write("ridge.json", level_text(easy_level("", "")));
        open(level);
        browser.evaluate("localStorage.clear()");
        store(fmt::format("moonbeam progress: {}", name),
              fmt::format(R"({{"format": "moonbeam-progress", "version": 1,
                               "levels": [{{"id": "{}", "stars": 2, "ticks": 567}}]}})",
                          id));
        open(level);
        CHECK(mentions(browser.evaluate("storedResults().join()"),
                       R"("id": "ridge.json", "stars": 2, "ticks": 567)"));
    }
}

TEST_CASE_FIXTURE(Player, "a game goes on where storage is refused") {
    open(write_game(game, day));
    browser.evaluate(
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }");
    start_next_level();
    win();
    browser.press_key("Escape", "Escape");
    REQUIRE(browser.shows("pack - Moonbeam"));
    CHECK(start_next_level() == "Noon - Moonbeam");
}

}  // namespace
}  // namespace moonbeam::test
