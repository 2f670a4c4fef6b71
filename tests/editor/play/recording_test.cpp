#include <doctest/doctest.h>

#include "core/play/records/folder_stores.hpp"
#include "core/play/records/sitting_file.hpp"
#include "core/system/files.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

std::vector<Playlist> two_easy_levels() {
    return {{"Moon river", {easy_level("a", "Dawn"), easy_level("b", "Noon")}}};
}

std::filesystem::path only_playtest_file(const Scratch& data) {
    std::vector<FileError> errors;
    const std::vector<std::filesystem::path> files = files_under(data / "playtests", errors);
    REQUIRE(files.size() == 1);
    return files.front();
}

Sitting sitting_in(const Scratch& data) {
    return parse_sittings(read_file(only_playtest_file(data)).value(), "").value().sittings.at(0);
}

TEST_CASE("one file has a whole sitting with its reset, hint, note, rating and skip") {
    const Scratch data;
    GameScreens screens = game_in(two_easy_levels(), data.path());
    click_button(screens, "Playtest file");
    click_button(screens, "Type a name");
    screens.answer("../Ada L");
    click_button(screens, "Back");
    click_button(screens, "Play");
    press_keys(screens, {Key::tab, Key::left, key_of('R'), key_of('H'), key_of('N')});
    screens.answer("too easy");
    press_keys(screens, {Key::enter});
    drag_to_solution(screens);
    wait_for_end(screens);
    screens.advance(3);
    CHECK(shows_words(screens, "1 hint"));
    click_button(screens, "4");
    click_button(screens, "Next level");
    click_button(screens, "Menu");
    click_button(screens, "Skip level");
    CHECK(screens.shows(ending_screen));

    CHECK(only_playtest_file(data).filename().string().starts_with("playtest-moon-river-ada-l-20"));
    CHECK_FALSE(mentions(read_file(only_playtest_file(data)).value(), data.path().string()));
    const Sitting sitting = sitting_in(data);
    REQUIRE(sitting.plays.size() == 3);
    CHECK(sitting.plays[0].end == PlayEnd::reset);
    CHECK(sitting.plays[1].end == PlayEnd::won);
    CHECK(sitting.plays[1].hints.size() == 1);
    CHECK(sitting.plays[1].notes.at(0).text == "too easy");
    CHECK(sitting.plays[1].rating == 4);
    CHECK(sitting.plays[2].end == PlayEnd::skipped);
    for (const Play& play : sitting.plays) CHECK(run_replay(play.replay()).value().state_hash() == play.hash);
}

TEST_CASE("a game that is killed has written its moves, and the next one goes on with the file") {
    const Scratch data;
    {
        GameScreens killed = game_in(two_easy_levels(), data.path());
        press_keys(killed, {Key::enter, Key::tab, Key::left});
        for (int frame = 0; frame < 90; ++frame) killed.advance(1.0 / 60);
    }
    CHECK(sitting_in(data).plays.at(0).moves.at(0).angle == 199);
    GameScreens next = game_in(two_easy_levels(), data.path());
    win_next_level(next);
    CHECK(sitting_in(data).plays.size() == 2);
}

TEST_CASE("an undone reset goes on with the attempt before it") {
    const Scratch data;
    GameScreens screens = game_in(two_easy_levels(), data.path());
    press_keys(screens, {Key::enter, Key::tab, Key::left, key_of('R'), key_of('Z')});
    CHECK(screens.session()->game().piece(1).angle == 199);
    press_keys(screens, {key_of('Z')});
    CHECK(screens.session()->game().piece(1).angle == 200);
    press_keys(screens, {key_of('Y')});
    CHECK(screens.session()->game().piece(1).angle == 199);
    drag_to_solution(screens);
    wait_for_end(screens);
    const Play play = sitting_in(data).plays.at(0);
    CHECK(play.end == PlayEnd::won);
    CHECK(run_replay(play.replay()).value().state_hash() == play.hash);
}

TEST_CASE("a note that has been typed is kept though the player leaves without placing it") {
    const Scratch data;
    GameScreens screens = game_in(two_easy_levels(), data.path());
    press_keys(screens, {Key::enter, key_of('N')});
    screens.answer("pretty");
    screens.back();
    CHECK(sitting_in(data).plays.at(0).notes.at(0).text == "pretty");
}

TEST_CASE("a note is in the file once it is confirmed and pinning only moves it") {
    const Scratch data;
    GameScreens screens = game_in(two_easy_levels(), data.path());
    const Vec2 middle = easy_level("a", "").size / 2;
    press_keys(screens, {Key::enter, key_of('N')});
    screens.answer("first");
    CHECK(sitting_in(data).plays.at(0).notes == std::vector<PinnedNote>{{"first", middle}});
    screens.advance(1);
    screens.press(screens.board().to_pixel({100, 200}), {});
    screens.release();
    press_keys(screens, {key_of('N')});
    screens.answer("second");
    CHECK(sitting_in(data).plays.at(0).notes ==
          std::vector<PinnedNote>{{"first", {100, 200}}, {"second", middle}});
}

TEST_CASE("a playtest file whose folder cannot be written is not claimed and can be saved elsewhere") {
    const Scratch data;
    const std::filesystem::path blocked = data.write("not a folder", "");
    GameScreens screens(two_easy_levels(), std::make_unique<ProgressStore>(),
                        std::make_unique<SittingFolder>(blocked / "first", "Moon river",
                                                        std::vector{blocked / "second", data / "playtests"}));
    click_button(screens, "Playtest file");
    CHECK(shows_words(screens, "Nothing has been recorded"));
    click_button(screens, "Back");
    win_next_level(screens);
    screens.advance(3);
    CHECK(shows_words(screens, "Your playtest file cannot be"));
    for (const char* label : {"Levels", "Back", "Playtest file", "New tester"}) click_button(screens, label);
    CHECK(shows_words(screens, "It cannot be written"));
    CHECK_FALSE(shows_words(screens, "not a folder"));

    click_button(screens, "Save elsewhere");
    CHECK_FALSE(shows_words(screens, "cannot"));
    CHECK(screens.recorder().place() == only_playtest_file(data).string());
    CHECK(sitting_in(data).plays.at(0).end == PlayEnd::won);
    click_button(screens, "Back");
    win_next_level(screens);
    CHECK(sitting_in(data).plays.size() == 2);
}

TEST_CASE("a page says that it keeps the playtest file only while it does and always offers all of it") {
    struct Storage final : SittingStore {
        explicit Storage(const bool* flag) : has_room(flag) {}
        bool keep(std::string_view /*text*/, std::string_view /*name*/) override { return *has_room; }
        const bool* has_room;
    };
    bool has_room = false;
    std::string downloaded;
    GameScreens screens(
        two_easy_levels(), std::make_unique<ProgressStore>(), std::make_unique<Storage>(&has_room),
        {.place = GameHost::Place::page,
         .download = [&](const std::string&, const std::string& text) { downloaded = text; }});
    click_button(screens, "Playtest file");
    CHECK_FALSE(shows_words(screens, "It is kept"));
    click_button(screens, "Back");
    win_next_level(screens);
    screens.advance(3);
    for (const char* label : {"Levels", "Back", "Playtest file"}) click_button(screens, label);
    CHECK_FALSE(shows_words(screens, "It is kept"));
    CHECK(shows_words(screens, "This browser cannot keep it"));
    click_button(screens, "Save the file");
    CHECK(parse_sittings(downloaded, "").value().sittings.at(0).plays.at(0).end == PlayEnd::won);

    has_room = true;
    for (const char* label : {"Back", "Playtest file"}) click_button(screens, label);
    CHECK(shows_words(screens, "It is kept"));
}

TEST_CASE("a digit rates the level once it is over") {
    const Scratch data;
    GameScreens screens = game_in(two_easy_levels(), data.path());
    win_next_level(screens);
    screens.advance(3);
    press_keys(screens, {key_of('2'), key_of('6')});
    CHECK(sitting_in(data).plays.at(0).rating == 2);
}

TEST_CASE("the game goes on in the pack that was played last") {
    const Scratch data;
    const std::vector<Playlist> packs{{"Moon river", {easy_level("a", "Dawn")}},
                                      {"Sun hill", {easy_level("b", "Noon"), easy_level("c", "Dusk")}}};
    {
        GameScreens earlier = game_in(packs, data.path());
        click_button(earlier, "Play");
        click_button(earlier, "Menu");
        click_button(earlier, "Levels");
        click_button(earlier, "Sun hill");
        win_next_level(earlier);
    }
    GameScreens later = game_in(packs, data.path());
    click_button(later, "Continue");
    CHECK(later.title().starts_with("Dusk"));
}

TEST_CASE("a player is told in plain words when nothing can be kept") {
    const Scratch data;
    GameScreens screens = game_in(two_easy_levels(), data.write("not a folder", ""));
    win_next_level(screens);
    screens.advance(3);
    CHECK(shows_words(screens, "Your progress cannot be saved"));
    CHECK_FALSE(shows_words(screens, "not a folder"));
}

}  // namespace
}  // namespace moonbeam::test
