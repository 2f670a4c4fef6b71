#include "editor/level/commands/level_actions.hpp"
#include "editor/level/edits/reshape.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/edits/transform.hpp"
#include "editor/level/tools/snapping.hpp"
#include "editor/level/tools/tools.hpp"

namespace moonbeam::editor {
namespace {

auto has_movable(std::size_t count) {
    return [count](const Tab& tab) { return has_selection(tab) && tab.edited().movable().size() >= count; };
}

using Rearrangement = std::function<void(Level&, const Indices&)>;

// The objects do not keep their places relative to each other, so the solution cannot follow.
void add_rearrangement(LevelActions& table, ActionId id, const std::string& label, std::string help,
                       std::vector<Chord> chords, std::size_t fewest, const Rearrangement& transform) {
    const auto run = [=](Tab& tab) {
        tab.edited().preview_shown(
            [&, indices = tab.edited().movable()](Level& level) { transform(level, indices); });
        tab.edited().commit(label);
        tab.edited().selected_vertex.reset();  // The points may have a new order.
    };
    table.add(id, label, std::move(help), std::move(chords), has_movable(fewest), run);
}

void add_object_action(LevelActions& table, ActionId id, const std::string& label, std::string help,
                       std::vector<Chord> chords, void (*change)(Object&)) {
    add_rearrangement(table, id, label, std::move(help), std::move(chords), 1,
                      [change](Level& level, const Indices& indices) { edit_each(level, indices, change); });
}

void turn_selection(Tab& tab, const std::string& label, double degrees) {
    const Indices indices = tab.edited().movable();
    // This pivot stays, so that four turns come back to the start.
    if (!tab.edited().pivot)
        tab.edited().pivot = grid_pivot_for_quarter_turn(tab.canvas.shown().arranged, indices);
    const Vec2 pivot = pivot_of(tab.canvas);
    tab.edited().preview_transform([&](Level& level) { turn_about(level, indices, pivot, degrees); });
    tab.edited().commit_and_play(label);
}

void flip_selection(Tab& tab, const std::string& label, Axis axis) {
    const Indices indices = tab.edited().movable();
    const Vec2 pivot =
        tab.edited().pivot
            ? *tab.edited().pivot
            : grid_pivot_for_flip(tab.canvas.shown().arranged, indices).value_or(pivot_of(tab.canvas));
    tab.edited().preview_transform([&](Level& level) { flip(level, indices, pivot, axis); });
    tab.edited().commit_and_play(label);
    tab.edited().selected_vertex.reset();  // The points have a new order.
}

void nudge(Shell& shell, Tab& tab, Vec2 direction, bool shifted) {
    if (tab.playtest)
        return tab.playtest->add([=](PlaySession& session) { session.nudge(direction, shifted); });
    const Indices indices = tab.edited().movable();
    const Vec2 shift = direction * (shifted ? tab.grid_step(shell.settings) : 1);
    tab.edited().preview_transform([&](Level& level) { translate(level, indices, shift); });
    tab.edited().commit("Nudge");
    if (tab.edited().pivot) tab.edited().pivot = *tab.edited().pivot + shift;
}

void add_alignments(LevelActions& table) {
    const auto add_align = [&](const std::string& label, Axis axis, double side) {
        add_rearrangement(table, ActionId::other, label, "Line up the selected objects", {}, 2,
                          [=](Level& level, const Indices& indices) { align(level, indices, axis, side); });
    };
    table.group(Menu::arrange, "Align and distribute");
    add_align("Align left", &Vec2::x, 0);
    add_align("Align centres", &Vec2::x, 0.5);
    add_align("Align right", &Vec2::x, 1);
    add_align("Align top", &Vec2::y, 0);
    add_align("Align middles", &Vec2::y, 0.5);
    add_align("Align bottom", &Vec2::y, 1);
    for (const Axis axis : {&Vec2::x, &Vec2::y}) {
        add_rearrangement(table, ActionId::other, axis == &Vec2::x ? "Distribute across" : "Distribute down",
                          "Space the centres of three or more objects evenly", {}, 3,
                          [axis](Level& level, const Indices& indices) { distribute(level, indices, axis); });
    }
}

void add_nudges(LevelActions& table) {
    const auto add_nudge = [&](const std::string& way, Key key, Vec2 direction) {
        const auto enabled = [](const Tab& tab) { return playing(tab) || has_movable(1)(tab); };
        table.add(ActionId::other, "Nudge " + way, "By one unit", {plain(key)}, enabled,
                  [=](Shell& shell, Tab& tab) { nudge(shell, tab, direction, false); });
        table.add(ActionId::other, "Step " + way, "By one grid step; in a playtest, by a tenth", {shift(key)},
                  enabled, [=](Shell& shell, Tab& tab) { nudge(shell, tab, direction, true); });
    };
    table.group(Menu::keys_only);
    add_nudge("left", Key::left, {-1, 0});
    add_nudge("right", Key::right, {1, 0});
    add_nudge("up", Key::up, {0, -1});
    add_nudge("down", Key::down, {0, 1});
}

}  // namespace

void add_arrange_actions(LevelActions& table) {
    const auto add_turn = [&](ActionId id, const std::string& label, std::string help, Chord chord,
                              double degrees) {
        table.add(id, label, std::move(help), {chord}, has_movable(1),
                  [=](Tab& tab) { turn_selection(tab, label, degrees); });
    };
    const auto add_flip = [&](ActionId id, const std::string& label, std::string help, Chord chord,
                              Axis axis) {
        table.add(id, label, std::move(help), {chord}, has_movable(1),
                  [=](Tab& tab) { flip_selection(tab, label, axis); });
    };
    table.group(Menu::arrange);
    table.add(
        ActionId::aim, "Aim the beam",
        "Turn the selected light or mirror so that its beam follows the pointer", {plain('A')},
        [](const Tab& tab) { return editing(tab) && can_aim(tab.canvas); },
        [](Shell& shell, Tab& tab) { tab.gesture = start_aiming(tab.canvas, shell.settings); });
    add_turn(ActionId::turn_right, "Turn right", "A quarter turn clockwise about the pivot", plain('Z'), 90);
    add_turn(ActionId::other, "Turn left", "A quarter turn anticlockwise about the pivot", shift('Z'), -90);
    add_flip(ActionId::flip_across, "Flip horizontally", "Swap left and right", plain('X'), &Vec2::x);
    add_flip(ActionId::flip_down, "Flip vertically", "Swap top and bottom", plain('Y'), &Vec2::y);
    table.add(
        ActionId::set_pivot, "Put the pivot here", "Turn and flip about the point under the pointer",
        {plain('O')}, [](const Tab& tab) { return has_selection(tab) && tab.canvas.pointer; },
        [](Shell& shell, Tab& tab) {
            tab.edited().pivot = Snapper(tab.canvas, shell.settings)
                                     .point(tab.canvas.pointer.value_or(Pointer{}).at, {})
                                     .point;
        });
    table.group(Menu::arrange);
    add_object_action(table, ActionId::reverse_sides, "Swap front and back",
                      "Make a mirror reflect on its other side", {plain('B')}, reverse_sides);
    add_object_action(table, ActionId::to_points, "Convert to points",
                      "Turn a line or a box into points that can be added and moved", {}, convert_to_path);
    for (const bool to_top : {true, false}) {
        const std::string label = to_top ? "Bring to front" : "Send to back";
        table.add(ActionId::other, label,
                  "Change the order in the file and on the canvas; the light does not change",
                  {plain(to_top ? Key::page_up : Key::page_down)}, has_selection, [=](Tab& tab) {
                      const Indices indices = tab.selected();
                      tab.edit(label, [&](Level& level) { restack(level, indices, to_top); });
                  });
    }
    add_alignments(table);
    add_nudges(table);
}

}  // namespace moonbeam::editor
