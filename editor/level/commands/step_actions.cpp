#include "core/game/boil_down.hpp"
#include "core/game/solved.hpp"
#include "core/io/text.hpp"
#include "editor/level/commands/level_actions.hpp"
#include "editor/level/edits/solution_edits.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/plays/playtesting.hpp"
#include "editor/level/tools/step_drag.hpp"

// The steps of the stored solution.
namespace moonbeam::editor {
namespace {

bool offers_steps(const Tab& tab) {
    return editing(tab) && tab.canvas.step_lanes();
}

bool has_steps(const Tab& tab) {
    return offers_steps(tab) && !tab.level().solution.empty();
}

bool has_picked_step(const Tab& tab) {
    return editing(tab) && !in_gesture(tab) && tab.canvas.picked_step();
}

// Where the designer has put the playhead, or else a second after the step in view.
Tick tick_for_new_step(const Tab& tab) {
    const std::vector<Tick> ticks = step_ticks(tab.level());
    const Tick now = tab.canvas.playhead.tick;
    if (ticks.empty() || (now > 0 && !tab.canvas.shows_win() && !has_step_at(tab.level(), now))) return now;
    const auto next = std::ranges::upper_bound(ticks, tab.canvas.picked_step().value_or(ticks.back()));
    const Tick before = *(next - 1);
    if (next == ticks.end()) return before + ticks_per_second;
    return *next - before > 1 ? before + std::min(ticks_per_second, (*next - before) / 2)
                              : ticks.back() + ticks_per_second;
}

void add_new_step(LevelEditor& editor, Tab& tab) {
    const Tick tick = tick_for_new_step(tab);
    tab.edit("Add step", [&](Level& level) { add_step(level, tick); });
    tab.canvas.pick_step(tick);
    editor.brush.tool = Tool::select;
}

void delete_picked_step(Tab& tab) {
    tab.edit("Delete step", [tick = *tab.canvas.picked_step()](Level& level) { delete_step(level, tick); });
    tab.canvas.show_win();
}

auto picks_step(bool is_next) {
    return [is_next](Tab& tab) {
        const std::vector<Tick> ticks = step_ticks(tab.level());
        const Tick now = tab.canvas.playhead.tick;
        const auto found = is_next && tab.canvas.picked_step() ? std::ranges::upper_bound(ticks, now)
                                                               : std::ranges::lower_bound(ticks, now);
        tab.edited().select({});
        if (!is_next) {
            tab.canvas.pick_step(found == ticks.begin() ? ticks.front() : *(found - 1));
        } else if (found != ticks.end()) {
            tab.canvas.pick_step(*found);
        } else {
            tab.canvas.show_win();
        }
    };
}

auto shifts_step(Tick ticks) {
    return [ticks](Tab& tab) {
        Tick tick = *tab.canvas.picked_step();
        tab.edit("Move step", [&](Level& level) { tick = move_step(level, tick, tick + ticks, false); });
        tab.canvas.pick_step(tick);
    };
}

void put_back_in_step(Tab& tab) {
    tab.edit("Back to the tray", [&](Level& level) {
        for (const std::size_t index : tab.selected()) {
            const Object in_tray = level.objects[index];
            if (!in_tray.on_board()) pose_in_solution(level, index, in_tray, tab.edited().solved_moment);
        }
    });
}

void store_boiled_down(LevelEditor& editor, Tab& tab, std::vector<Move> win, std::string label) {
    run_task_on_level(
        editor.shell, tab, "Finding the steps that matter",
        [win = std::move(win)](const Level& level) { return boiled_down(level, win); },
        [&editor, label = std::move(label)](Tab& stored, const std::vector<Move>& moves) {
            if (stored.playtest && editor.tab() == &stored) end_playtest(editor);
            stored.edit(label, [&](Level& level) { replace_solution(level, moves); });
            if (stored.edited().show_solved) stored.canvas.show_win();
            editor.shell.notify(last_step_tick(stored.level()) > 0
                                    ? "Stored a solution of " + count_of(steps_of(moves).size(), "step") +
                                          ". Click one on the timeline to see it."
                                    : "Stored a solution of " + count_of(moves.size(), "move"));
        });
}

}  // namespace

void store_playtest_win(LevelEditor& editor, Tab& tab) {
    store_boiled_down(editor, tab, tab.playtest->session().winning_moves().value_or(std::vector<Move>{}),
                      "Store solution");
}

void add_step_actions(LevelActions& table) {
    using enum ActionId;
    table.group(Menu::puzzle, "Steps of the solution");
    table.add(
        new_step, "Add step",
        "Add a step to the solution, at the playhead or after the picked step. Then pose the pieces for it",
        {shift('A')}, offers_steps, add_new_step);
    table.add(remove_step, "Delete step", "Take the picked step out of the solution",
              {plain(Key::del), plain(Key::backspace)}, has_picked_step, delete_picked_step);
    table.add(other, "Previous step", "Pick the step before the playhead", {shift(',')}, has_steps,
              picks_step(false));
    table.add(other, "Next step", "Pick the step after the playhead", {shift('.')}, has_steps,
              picks_step(true));
    table.add(other, "Show the win", "Go to the moment at which the solution wins", {plain(Key::end)},
              has_steps, [](Tab& tab) { tab.canvas.show_win(); });
    table.add(other, "Make the step earlier", "By a tenth of a second", {plain(Key::left)}, has_picked_step,
              shifts_step(-step_stride));
    table.add(other, "Make the step later", "By a tenth of a second", {plain(Key::right)}, has_picked_step,
              shifts_step(step_stride));
    table.add(
        leave_out, "Leave out of the step", "The picked step no longer moves the selected pieces", {},
        [](const Tab& tab) { return has_picked_step(tab) && has_selection(tab); },
        [](Tab& tab) {
            tab.edit("Leave out of the step", [&](Level& level) {
                leave_out_of_step(level, *tab.canvas.picked_step(), tab.selected());
            });
        });
    table.add(
        put_back, "Back to the tray", "The picked step puts the selected pieces back into the tray", {},
        [](const Tab& tab) {
            return has_picked_step(tab) && std::ranges::any_of(tab.selected(), [&](std::size_t i) {
                       return !tab.level().objects[i].on_board();
                   });
        },
        put_back_in_step);
    table.add(
        simplify_steps, "Simplify the steps",
        "Drop the steps and moves that the win does not need, and give the rest round times with room to "
        "spare",
        {},
        [](const Tab& tab) {
            const SolutionRun* run = tab.canvas.derived().solution().run();
            return has_steps(tab) && run != nullptr && run->won_at;
        },
        [](LevelEditor& editor, Tab& tab) {
            store_boiled_down(editor, tab, tab.level().solution, "Simplify the steps");
        });
}

}  // namespace moonbeam::editor
