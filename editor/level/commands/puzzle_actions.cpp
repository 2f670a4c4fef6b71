#include "core/io/text.hpp"
#include "editor/level/commands/level_actions.hpp"
#include "editor/level/commands/offers.hpp"
#include "editor/level/derived/advisor.hpp"
#include "editor/level/edits/solution_edits.hpp"
#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {
namespace {

void toggle_solved(Tab& tab) {
    tab.edited().show_solved = !tab.edited().show_solved;
}

void show_made_puzzle(LevelEditor& editor, Tab& tab, const tl::expected<Level, std::string>& puzzle) {
    if (!puzzle) return editor.shell.report("This cannot be made a puzzle yet", puzzle.error());
    tab.edit("Make puzzle", [&](Level& level) { level = *puzzle; });
    tab.edited().show_solved = false;
    tab.edited().select({});
    editor.brush.tool = Tool::select;
    std::unordered_set<std::string_view> moved;
    for (const Move& move : puzzle->solution) moved.insert(move.object);
    editor.shell.notify("Stored the solution and scrambled " + count_of(moved.size(), "piece") +
                        ". Press P to playtest.");
}

void turn_into_puzzle(LevelEditor& editor, Tab& tab) {
    const auto seed = static_cast<std::uint32_t>(tab.document().revision());
    run_task_on_level(
        editor.shell, tab, "Making the puzzle",
        [seed](const Level& level) { return make_puzzle(level, seed); },
        [&editor](Tab& made, const tl::expected<Level, std::string>& puzzle) {
            show_made_puzzle(editor, made, puzzle);
        });
}

}  // namespace

void add_puzzle_actions(LevelActions& table) {
    table.group(Menu::puzzle);
    table.add(ActionId::make_puzzle, "Make puzzle",
              "Store the lit route as the solution, or keep its steps, and scramble the player's pieces",
              {ctrl('M')}, editing, turn_into_puzzle);
    table.add(ActionId::show_solved, "Show solved state",
              "Look at and edit the solved state instead of the start", {plain(Key::tab)}, editing,
              toggle_solved, [](const Tab& tab) { return editing(tab) && tab.edited().show_solved; });
    table.add(
        ActionId::other, "Remove solution", "Forget the stored solution", {},
        [](const Tab& tab) { return editing(tab) && !tab.level().solution.empty(); },
        [](Tab& tab) { tab.edit("Remove solution", [](Level& level) { level.solution.clear(); }); });
    table.group(Menu::puzzle);
    table.add_switch(ActionId::solver, "Solver",
                     "Show whether the level can be won, its shortcuts or the proof that it has none, and "
                     "how fine an aim it needs",
                     {plain('U')}, &Settings::show_solver);
    table.add(ActionId::search_longer, "Search longer", "Run the solver again with ten times the work", {},
              editing, [](LevelEditor& editor, Tab& tab) { editor.advisor().search_longer(tab.edited()); });
    table.add(
        ActionId::store_found, "Store the solver's win",
        "Make the win that the solver found the stored solution", {},
        [](const LevelEditor& editor, const Tab& tab) {
            const Advice* advice = editing(tab) ? editor.advisor().advice_for(tab.edited()) : nullptr;
            return advice != nullptr && advice->solving.win;
        },
        store_found_solution);
    table.group(Menu::puzzle);
    table.add(ActionId::repair, "Repair the puzzle…",
              "Choose among proved ways to close its shortcuts, to widen it if it is too tight, or to "
              "remove walls that do not matter",
              {shift('U')}, editing, offer_repairs);
    table.add(ActionId::generate, "Generate a puzzle…",
              "Choose among new landscapes or boards that are proved to have no shortcut", {}, always,
              offer_puzzles);
    table.add(ActionId::vary, "Vary this level…",
              "Choose among new puzzles like this one, which keep what is locked", {}, editing,
              offer_variations);
}

}  // namespace moonbeam::editor
