#include "editor/level/commands/level_actions.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/plays/play_review.hpp"
#include "editor/level/plays/plays.hpp"
#include "editor/level/plays/playtesting.hpp"

// Playing a level, watching it run, and looking at the plays of others.
namespace moonbeam::editor {
namespace {

auto plays_step(Playtest::Step step) {
    return [step = std::move(step)](Tab& tab) { tab.playtest->add(step); };
}

void add_playtest_actions(LevelActions& table) {
    table.group(Menu::puzzle);
    table.add(
        ActionId::playtest, "Playtest", "Play a copy of the level, or go back to editing",
        {plain('P'), plain(Key::f5)}, has_tab,
        [](LevelEditor& editor, Tab& tab) { (tab.playtest ? end_playtest : start_playtest)(editor); },
        playing);
    table.add(ActionId::playtest_from_here, "Playtest from here",
              "Start from what is on show: the solved state, or the timeline's tick, also in a tester's play",
              {shift(Key::f5)}, editing, start_playtest_from_here);
    table.add(
        ActionId::run_pack, "Play the whole pack",
        "Run the game on the open pack, with every level open and your unsaved edits in it", {ctrl(Key::f5)},
        [](const LevelEditor& editor) {
            return editor.pack && (editor.tab() == nullptr || !editor.tab()->playtest);
        },
        start_pack_run);
    table.add(ActionId::restart, "Restart", "Play again from the start", {plain('R')}, playing,
              plays_step(&PlaySession::restart));
    table.add(
        ActionId::hint, "Hint", "Show what to do next, by the stored solution", {plain('H')},
        [](const Tab& tab) { return playing(tab) && tab.playtest->session().has_hint(); },
        plays_step(&PlaySession::reveal_hint));
    table.add(
        ActionId::store_solution, "Store as solution", "Keep the steps of the win that matter in the level",
        {plain(Key::enter)},
        [](const Tab& tab) { return playing(tab) && tab.playtest->session().winning_moves(); },
        store_playtest_win);
}

void add_piece_keys(LevelActions& table) {
    const auto add = [&](std::string label, Chord chord, Playtest::Step step) {
        table.add(ActionId::other, std::move(label), "In a playtest", {chord}, playing,
                  plays_step(std::move(step)));
    };
    table.group(Menu::keys_only);
    add("Pick the next piece", plain(Key::tab), [](PlaySession& session) { session.choose_next(false); });
    add("Pick the previous piece", shift(Key::tab), [](PlaySession& session) { session.choose_next(true); });
    add("Turn the piece left", plain('Q'), [](PlaySession& session) { session.turn(-1, false); });
    add("Turn the piece right", plain('E'), [](PlaySession& session) { session.turn(1, false); });
    add("Turn the piece finely left", shift('Q'), [](PlaySession& session) { session.turn(-1, true); });
    add("Turn the piece finely right", shift('E'), [](PlaySession& session) { session.turn(1, true); });
    add("Take the piece from the tray, or put it back", plain('T'), &PlaySession::swap_with_tray);
}

void toggle_timeline(Tab& tab) {
    if (tab.canvas.shows_win() || tab.canvas.playhead.tick >= tab.canvas.timeline_end())
        tab.canvas.playhead.tick = 0;
    tab.canvas.playhead.running = !tab.canvas.playhead.running;
}

void add_timeline_actions(LevelActions& table) {
    const auto has_timeline = [](const Tab& tab) { return tab.has_timeline(); };
    const auto steps = [](Tick ticks) {
        return [ticks](Tab& tab) {
            tab.canvas.playhead.tick =
                std::clamp<Tick>(tab.canvas.playhead.tick + ticks, 0, tab.canvas.timeline_end());
            tab.canvas.playhead.running = false;
        };
    };
    const auto shifts_speed = [](std::ptrdiff_t way) {
        return [way](Tab& tab) {
            double& speed = tab.canvas.playhead.speed;
            const std::ptrdiff_t place = std::ranges::find(timeline_speeds, speed) - timeline_speeds.begin();
            speed = timeline_speeds.at(static_cast<std::size_t>(
                std::clamp<std::ptrdiff_t>(place + way, 0, std::ssize(timeline_speeds) - 1)));
        };
    };
    table.group(Menu::puzzle, "Timeline");
    table.add(ActionId::run_timeline, "Run the timeline",
              "Watch the motion, the bodies, the gates, the solution or the replay, or pause them",
              {shift('P')}, has_timeline, toggle_timeline);
    table.add(ActionId::step_on, "One tick on", "Pause, and step forward", {plain(']')}, has_timeline,
              steps(1));
    table.add(ActionId::step_back, "One tick back", "Pause, and step back", {plain('[')}, has_timeline,
              steps(-1));
    table.add(ActionId::slow_down, "Slow down", "Down to a sixteenth of the real speed", {shift('[')},
              has_timeline, shifts_speed(-1));
    table.add(ActionId::speed_up, "Speed up", "Up to 16 times the real speed", {shift(']')}, has_timeline,
              shifts_speed(1));
    table.add(ActionId::rewind, "Rewind", "Go back to tick 0, where moving objects can be reshaped",
              {plain(Key::home)}, has_timeline, steps(-max_tick));
}

}  // namespace

void add_play_actions(LevelActions& table) {
    for (const auto add : {add_playtest_actions, add_timeline_actions, add_piece_keys}) add(table);
}

void add_review_actions(LevelActions& table) {
    const auto has_plays = [](const LevelEditor& editor) { return !editor.plays().empty(); };
    table.group(Menu::file, "Plays");
    table.add(ActionId::open_plays, "Open plays…",
              "Playtest files, replays, or a folder of them. Dropping them on the window does the same", {},
              always, browse_for_plays);
    table.add(ActionId::save_report, "Save the report…",
              "What the plays say, as a page to share or as a CSV table", {}, has_plays,
              browse_to_save_report);
    table.add(ActionId::forget_plays, "Close the plays", "Empty the Plays panel. The files stay", {},
              has_plays, [](LevelEditor& editor) { editor.plays().clear(); });
    table.add(
        ActionId::heat_map, "Heat map", "Show where the testers tried their pieces", {}, has_plays,
        [](LevelEditor& editor) { editor.plays().shows_heat = !editor.plays().shows_heat; },
        [](const LevelEditor& editor) { return editor.plays().shows_heat; });
    table.add(
        ActionId::own_plays, "Count my own plays", "Count your own playtests beside those of the testers", {},
        has_plays, [](LevelEditor& editor) { editor.plays().count_own(!editor.plays().counts_own()); },
        [](const LevelEditor& editor) { return editor.plays().counts_own(); });
}

}  // namespace moonbeam::editor
