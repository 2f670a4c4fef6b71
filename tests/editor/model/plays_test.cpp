#include <doctest/doctest.h>

#include "core/report/report_words.hpp"
#include "editor/level/plays/plays.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"
#include "tests/support/process.hpp"
#include "tests/support/sittings.hpp"

namespace moonbeam::test {
namespace {

struct PlaysRig : EditorRig {
    PlaysRig() : EditorRig(two_way_level()) {}

    void open(std::vector<Play> plays) {
        open_files(editor, std::array{home.write(
                               "a.jsonl", sitting_text("a", "Ann", two_way_level(), std::move(plays)))});
    }
    const LevelReport& report() {
        editor.bottom_panel = editor::BottomPanel::plays;
        wait(0.1);
        const LevelReport* level = report_in_view(editor);
        if (level == nullptr) throw std::runtime_error("there is no report");
        return *level;
    }
};

TEST_CASE_FIXTURE(PlaysRig, "the report follows an edit and its undo") {
    open({meant_win(5), shortcut_win(6)});
    CHECK(report().still_winning() == 2);
    tab().edit("Wall", [](Level& level) { level.objects.add(wall_across_the_shortcut()); });
    CHECK(report().still_winning() == 1);
    key("Ctrl+Z");
    CHECK(report().still_winning() == 2);
}

TEST_CASE_FIXTURE(PlaysRig, "a play opens in one tab under its level's name and runs at 16 times the speed") {
    open({lost_play(100, PlayEnd::reset), meant_win(200)});
    const std::vector<ReportedPlay> plays = report().plays;
    for (const ReportedPlay& play : plays) watch_play(editor, play.kept, play.tester);
    CHECK(editor.tabs().size() == 2);
    CHECK(tab().title() == "Two ways: Ann, won in 3:20");
    for (int i = 0; i < 6; ++i) key("Shift+]");
    wait(1);
    CHECK(std::abs(tab().canvas.playhead.tick - 16 * ticks_per_second) <= 2 * ticks_per_second);
    CHECK(report().is_present);
}

TEST_CASE("files of one name in two folders of the open pack have their own rows and tabs") {
    EditorRig rig;
    const Level level = easy_level("", "");
    for (const char* name : {"easy/1.json", "hard/1.json"}) rig.home.write(name, level_text(level));
    const auto pack = rig.home.write("pack.json", pack_text({.levels = {"easy/1.json", "hard\\1.json"}}));
    GameScreens game = game_in({load_playlist(pack).value()}, rig.home / "tester");
    win_next_level(game);
    game.advance(3);
    for (const char* label : {"Next level", "Menu", "Skip level"}) click_button(game, label);
    open_files(rig.editor, std::array{pack});
    rig.wait(0.5);
    open_plays(rig.editor, {rig.home / "tester/playtests"});
    rig.wait(0.5);

    REQUIRE(rig.editor.plays().report().levels.size() == 2);
    for (const auto& [name, wins] :
         {std::pair{"hard/1.json", 0U}, {"easy/1.json", 1U}, {"hard/1.json", 0U}}) {
        show_reported_level(rig.editor, name);
        rig.wait(0.5);
        CHECK(rig.tab().file.path == rig.home / name);
        REQUIRE(report_in_view(rig.editor) != nullptr);
        CHECK(report_in_view(rig.editor)->turnout.started() == 1);
        CHECK(report_in_view(rig.editor)->turnout.won() == wins);
    }
}

TEST_CASE_FIXTURE(PlaysRig, "a playtest by keys feeds the report with each of its attempts") {
    for (const char* chord : {"P", "Tab", "E", "R", "Tab"}) key(chord);
    for (int degree = 80; degree > 17; --degree) {
        key("Q");
        wait(0.15);
    }
    wait(3);
    key("P");
    const LevelReport& level = report();
    REQUIRE(level.plays.size() == 2);
    CHECK(level.plays[0].kept->play.end == PlayEnd::reset);
    CHECK(level.unintended_wins() == 1);
    CHECK(level.turnout.won() == 1);
}

TEST_CASE_FIXTURE(PlaysRig, "the designer counts as one player, and can be left out") {
    open({meant_win(5)});
    for (const char* chord : {"P", "Tab", "E", "P", "P", "Tab", "Q", "P"}) key(chord);
    CHECK(report().turnout.started() == 2);
    CHECK(headline_of(editor.plays().report()) == "3 plays by 1 tester and the designer");
    command("count my own plays");
    CHECK(report().plays.size() == 1);
}

TEST_CASE_FIXTURE(PlaysRig, "a playtest starts from the solved state, or from a tick of a tester's play") {
    key("Tab");
    key("Shift+F5");
    CHECK(tab().playtest->session().game().trace().all_houses_lit());
    key("P");
    open({meant_win(10)});
    watch_play(editor, report().plays[0].kept, "Ann");
    tab().canvas.playhead.tick = meant_win(10).moves.front().tick;
    key("Shift+F5");
    key("R");
    const Game& game = tab().playtest->session().game();
    CHECK(game.piece(1).angle == 45);
    CHECK(game.piece(2).angle == 100);
}

TEST_CASE("the editor runs a whole pack with its unsaved edits and reports on it") {
    EditorRig rig;
    const Scratch game;
    open_files(rig.editor, std::array{write_game(game, {easy_level("a", "Dawn"), easy_level("b", "Noon")}),
                                      game / "2.json"});
    rig.tab().edit("Rename", [](Level& level) { level.name = "Dusk"; });
    rig.key("Ctrl+F5");
    GameScreens& screens = rig.game()->screens;
    win_next_level(screens);
    win_next_level(screens);
    CHECK(screens.title() == "Dusk - Won - Moonbeam");
    for (int i = 0; i < 3; ++i) screens.press_key({Key::escape});
    rig.wait(0.1);
    CHECK(rig.game() == nullptr);
    CHECK(headline_of(rig.editor.plays().report()) == "2 plays by the designer");
    CHECK(rig.editor.plays().report().find("b")->still_winning() == 1);
}

}  // namespace
}  // namespace moonbeam::test
