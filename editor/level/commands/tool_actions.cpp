#include "editor/level/commands/level_actions.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/plays/playtesting.hpp"
#include "editor/level/view/canvas_events.hpp"

namespace moonbeam::editor {
namespace {

// One step back each time: the gesture, the playtest, the tool, the selection.
void back_out(LevelEditor& editor, Tab& tab) {
    if (tab.gesture) {
        tab.cancel();
    } else if (tab.playtest) {
        if (tab.playtest->session().dragging()) {
            tab.playtest->add(&PlaySession::cancel_drag);
        } else {
            end_playtest(editor);
        }
    } else if (editor.brush.tool != Tool::select) {
        editor.brush.tool = Tool::select;
    } else if (tab.edited().open_copy()) {
        tab.edited().close_copy();
        tab.edited().select({});
    } else if (tab.canvas.replay() != nullptr && editor.shell.settings.show_solver) {
        tab.canvas.stop_replay();
    } else {
        tab.edited().select({});
        tab.canvas.focused_leg.reset();
    }
}

}  // namespace

void add_tool_actions(LevelActions& table) {
    using enum ActionId;
    // A prefab is taken in hand from the palette, which says which one.
    for (std::size_t i = 0; i < static_cast<std::size_t>(Tool::prefab); ++i) {
        if (i == 0 || i == main_tool_count || i == palette_tool_count) table.group(Menu::tools);
        const auto tool = static_cast<Tool>(i);
        const ToolFacts& facts = facts_of_tool(tool);
        table.add(
            ActionId::tool, std::string(facts.label), std::string(facts.help), facts.chords, editing,
            [tool](LevelEditor& editor) {
                editor.brush.tool = tool;
                editor.brush.erases = false;
            },
            [tool](const LevelEditor& editor) { return editor.brush.tool == tool; });
    }

    table.add(
        eraser, "Eraser", "Make the terrain brush or the cell brush take ground away", {plain('E')}, editing,
        [](LevelEditor& editor, Tab& tab) {
            Brush& brush = editor.brush;
            brush.erases = !brush.erases || !brush.paints_ground();
            if (!brush.paints_ground()) brush.tool = tab.level().cell > 0 ? Tool::cells : Tool::terrain;
        },
        [](const LevelEditor& editor) { return editor.brush.paints_ground() && editor.brush.erases; });
    const auto add_mode = [&](ActionId id, DrawMode mode, std::string label, std::string tip, char key) {
        table.add(
            id, std::move(label), std::move(tip), {plain(key)},
            [mode](const LevelEditor& editor, const Tab& tab) {
                return editing(tab) && editor.brush.offers(mode);
            },
            [mode](LevelEditor& editor) { editor.brush.set_mode(mode); },
            [mode](const LevelEditor& editor) {
                return editor.brush.has_modes() && editor.brush.mode() == mode;
            });
    };
    table.group(Menu::tools, "Draw it as");
    add_mode(line_mode, DrawMode::line, "Line", "Draw it as one straight piece", '1');
    add_mode(chain_mode, DrawMode::chain, "Chain", "Draw it point by point", '2');
    add_mode(box_mode, DrawMode::box, "Box", "Draw it as a solid box", '3');
    add_mode(polygon_mode, DrawMode::polygon, "Polygon", "Draw it as a solid polygon", '4');
    add_mode(circle_mode, DrawMode::circle, "Circle", "Draw it as a solid circle", '5');
    add_mode(arc_mode, DrawMode::arc, "Arc", "Draw it as an arc whose hollow side is its front", '6');

    table.group(Menu::keys_only);
    table
        .add(other, "Cancel", "Drop the gesture, the playtest, the tool or the selection",
             {plain(Key::escape)}, has_tab, back_out)
        .keeps_gesture = true;
    table
        .add(other, "Finish", "End the chain, polygon or route", {plain(Key::enter)}, in_gesture,
             [](Tab& tab) { step_gesture(tab, &Gesture::confirm); })
        .keeps_gesture = true;
    table
        .add(other, "Take back a point", "While drawing a chain, polygon or route", {plain(Key::backspace)},
             in_gesture, [](Tab& tab) { step_gesture(tab, &Gesture::take_back); })
        .keeps_gesture = true;
}

}  // namespace moonbeam::editor
