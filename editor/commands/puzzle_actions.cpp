#include "core/io/text.hpp"
#include "editor/commands/action_table.hpp"
#include "editor/commands/advice_commands.hpp"
#include "editor/document/edits/solution_edits.hpp"
#include "editor/workspace/level_task.hpp"

namespace moonbeam::editor {
namespace {

void toggle_playtest(Editor& editor) {
    Tab& tab = *editor.tab();
    editor.brush.tool = Tool::select;
    if (tab.playtest) return tab.playtest.reset();
    run_task_on_level(
        editor, tab, "Starting the playtest",
        [](const Level& level) { return std::make_shared<const PlaySession>(level); },
        [](Tab& played, const std::shared_ptr<const PlaySession>& session) {
            played.playtest = std::make_unique<Playtest>(session);
        });
}

void toggle_solved(Editor& editor) {
    Tab& tab = *editor.tab();
    tab.show_solved = !tab.show_solved;
}

void toggle_timeline(Editor& editor) {
    Tab& tab = *editor.tab();
    tab.playhead.running = !tab.playhead.running;
    if (tab.playhead.tick >= tab.timeline_end()) tab.playhead.tick = 0;
}

void store_win(Editor& editor) {
    Tab& tab = *editor.tab();
    const std::vector<Move> moves = tab.playtest->session().winning_moves().value_or(std::vector<Move>{});
    tab.playtest.reset();
    tab.edit("Store solution", [&](Level& level) { level.solution = moves; });
    editor.notify("Stored a solution of " + count_of(moves.size(), "move"));
}

void show_made_puzzle(Editor& editor, Tab& tab, const tl::expected<Level, std::string>& puzzle) {
    if (!puzzle) return editor.report("This cannot be made a puzzle yet", puzzle.error());
    tab.edit("Make puzzle", [&](Level& level) { level = *puzzle; });
    tab.show_solved = false;
    tab.select({});
    editor.brush.tool = Tool::select;
    editor.notify("Stored the solution and scrambled " + count_of(puzzle->solution.size(), "piece") +
                  ". Press P to playtest.");
}

void turn_into_puzzle(Editor& editor) {
    const auto seed = static_cast<std::uint32_t>(editor.tab()->document().revision());
    run_task_on_level(
        editor, *editor.tab(), "Making the puzzle",
        [seed](const Level& level) { return make_puzzle(level, seed); },
        [&editor](Tab& tab, const tl::expected<Level, std::string>& puzzle) {
            show_made_puzzle(editor, tab, puzzle);
        });
}

void add_timeline_actions(ActionTable& table) {
    const auto has_timeline = [](const Editor& editor) {
        return has_tab(editor) && editor.tab()->has_timeline();
    };
    table.group(Menu::puzzle);
    table.add({ActionId::run_timeline,
               "Run the timeline",
               "Watch the motion, the bodies, the gates or the replay, or pause them",
               {shift('P')},
               has_timeline,
               toggle_timeline});
    const auto steps = [](Tick ticks) {
        return [ticks](Editor& editor) {
            Tab& tab = *editor.tab();
            tab.playhead.tick = std::clamp<Tick>(tab.playhead.tick + ticks, 0, tab.timeline_end());
            tab.playhead.running = false;
        };
    };
    table.add(
        {ActionId::step_on, "One tick on", "Pause, and step forward", {plain(']')}, has_timeline, steps(1)});
    table.add({ActionId::step_back,
               "One tick back",
               "Pause, and step back",
               {plain('[')},
               has_timeline,
               steps(-1)});
    table.add({ActionId::slow_down,
               "Slow down",
               "Run at full speed, a quarter or a sixteenth",
               {},
               has_timeline,
               [](Editor& editor) {
                   double& slowdown = editor.tab()->playhead.slowdown;
                   slowdown = slowdown < 16 ? slowdown * 4 : 1;
               }});
    table.add({ActionId::rewind,
               "Rewind",
               "Go back to tick 0, where moving objects can be reshaped",
               {plain(Key::home)},
               has_timeline,
               [](Editor& editor) {
                   editor.tab()->playhead.tick = 0;
                   editor.tab()->playhead.running = false;
               }});
}

}  // namespace

void add_puzzle_actions(ActionTable& table) {
    table.group(Menu::puzzle);
    table.add({ActionId::playtest,
               "Playtest",
               "Play a copy of the level, or go back to editing",
               {plain('P'), plain(Key::f5)},
               has_tab,
               toggle_playtest,
               playing});
    table.add({ActionId::restart,
               "Restart",
               "Play again from the start",
               {plain('R')},
               playing,
               [](Editor& editor) { editor.tab()->playtest->add(&PlaySession::restart); }});
    table.add(
        {ActionId::hint,
         "Hint",
         "Show one more piece of the stored solution",
         {plain('H')},
         [](const Editor& editor) { return playing(editor) && editor.tab()->playtest->session().has_hint(); },
         [](Editor& editor) { editor.tab()->playtest->add(&PlaySession::reveal_hint); }});
    table.add({ActionId::store_solution,
               "Store as solution",
               "Keep the winning moves in the level",
               {plain(Key::enter)},
               [](const Editor& editor) {
                   return playing(editor) && editor.tab()->playtest->session().winning_moves();
               },
               store_win});
    table.group(Menu::puzzle);
    table.add({ActionId::make_puzzle,
               "Make puzzle",
               "Store the lit route as the solution, and scramble the player's pieces",
               {ctrl('M')},
               editing,
               turn_into_puzzle});
    table.add({ActionId::show_solved,
               "Show solved state",
               "Look at and edit the solved state instead of the start",
               {plain(Key::tab)},
               editing,
               toggle_solved,
               [](const Editor& editor) { return editing(editor) && editor.tab()->show_solved; }});
    table.add(
        {ActionId::other,
         "Remove solution",
         "Forget the stored solution",
         {},
         [](const Editor& editor) { return editing(editor) && !editor.tab()->level().solution.empty(); },
         [](Editor& editor) {
             editor.tab()->edit("Remove solution", [](Level& level) { level.solution.clear(); });
         }});
    table.group(Menu::puzzle);
    table.add_switch(ActionId::solver, "Solver",
                     "Show whether the level can be won, its shortcuts or the proof that it has none, and "
                     "how fine an aim it needs",
                     {plain('U')}, &Settings::show_solver);
    table.add({ActionId::search_longer,
               "Search longer",
               "Run the solver again with ten times the work",
               {},
               editing,
               [](Editor& editor) { editor.advisor.search_longer(*editor.tab()); }});
    table.add({ActionId::store_found,
               "Store the solver's win",
               "Make the win that the solver found the stored solution",
               {},
               [](const Editor& editor) {
                   const Advice* advice =
                       editing(editor) ? editor.advisor.advice_for(*editor.tab()) : nullptr;
                   return advice != nullptr && advice->solving.win;
               },
               store_found_solution});
    table.add({ActionId::surprise,
               "Surprise me…",
               "Make up a puzzle that is proved to have no shortcut",
               {},
               always,
               surprise_me});

    add_timeline_actions(table);
}

}  // namespace moonbeam::editor
