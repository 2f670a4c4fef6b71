#include "core/io/level_file.hpp"
#include "core/io/text.hpp"
#include "core/light/cast.hpp"
#include "editor/level/commands/level_actions.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {
namespace {

auto zooms(double factor) {
    return [factor](Tab& tab) {
        Camera& camera = tab.canvas.camera;
        camera.zoom_at(camera.view.size / 2, factor);
    };
}

void fit_selection(Tab& tab) {
    tab.canvas.camera.is_steered = true;
    tab.canvas.camera.view.fit(bounds_of(tab.canvas.shown().level, tab.selected()).grown(40), 40);
}

bool has_legs(const Tab& tab) {
    return editing(tab) && !tab.canvas.shown().trace.legs.empty();
}

void step_hit(LevelEditor& editor, bool forward) {
    Tab& tab = *editor.tab();
    const std::vector<Leg>& legs = tab.canvas.shown().trace.legs;
    const std::size_t count = legs.size();
    const std::size_t from = tab.canvas.focused_leg && *tab.canvas.focused_leg < count
                                 ? *tab.canvas.focused_leg
                                 : (forward ? count - 1 : 0);
    tab.canvas.focused_leg = (from + (forward ? 1 : count - 1)) % count;
    tab.canvas.reveal(legs[*tab.canvas.focused_leg].to);
    editor.bottom_panel = BottomPanel::light;
}

// The lights, what their beams hit, and whatever else had a say: at the hit points, or for the focused leg.
void copy_scene_for_report(LevelEditor& editor, Tab& tab) {
    const LitLevel& shown = tab.canvas.shown();
    Indices indices(shown.scene.lights().begin(), shown.scene.lights().end());
    for (const GlassPiece& piece : shown.scene.glass_pieces()) indices.push_back(piece.object);
    for (const Leg& leg : shown.trace.legs) {
        for (const Vec2 end : {leg.from, leg.to}) {
            shown.scene.visit_touching(end,
                                       [&](const Surface& surface) { indices.push_back(surface.object); });
        }
    }
    if (const Leg* leg = editor.focused_leg()) {
        for (const Candidate& candidate : candidates_of(shown.scene, *leg))
            indices.push_back(candidate.surface.object);
    }
    std::ranges::sort(indices);
    indices.erase(std::ranges::unique(indices).begin(), indices.end());
    Level report = extract(shown.level, indices);
    report.solution.clear();
    report.prefabs.clear();
    edit_each(report, index_range(0, indices.size()), [](Object& object) {
        object = {object.id, object.kind, object.shape, object.position, object.angle};
        // Only a shut gate meets the light, and it must stay shut whatever its switch does.
        if (object.is<Gate>()) object.kind = Wall{};
    });
    editor.shell.host.clipboard.write(level_text(report));
    editor.shell.notify("Copied a level of " + count_of(indices.size(), "object") +
                        " that gives the same light");
}

}  // namespace

void add_view_actions(LevelActions& table) {
    using enum ActionId;
    table.group(Menu::view);
    table
        .add(other, "Zoom in", "Show the level larger",
             {ctrl('+'), ctrl('='), ctrl_shift('='), plain('+'), plain('=')}, has_tab, zooms(1.25))
        .keeps_gesture = true;
    table.add(other, "Zoom out", "Show the level smaller", {ctrl('-'), plain('-')}, has_tab, zooms(0.8))
        .keeps_gesture = true;
    table
        .add(fit_level, "Fit level", "Show the whole level", {ctrl('0')}, has_tab,
             [](Tab& tab) { tab.canvas.camera.is_steered = false; })
        .keeps_gesture = true;
    table
        .add(other, "Fit selection", "Zoom to the selected objects", {plain('F')}, has_selection,
             fit_selection)
        .keeps_gesture = true;
    table.group(Menu::view);
    table.add_switch(grid, "Grid", "Show the grid", {ctrl('\'')}, &Settings::show_grid);
    table.add_switch(other, "Ghosts", "Show the other of the starting and the solved state faintly", {},
                     &Settings::show_ghosts);
    table.add_switch(other, "Mark scenery",
                     "Dim and dash what is only a picture, so that what is solid stands out", {},
                     &Settings::mark_scenery);
    table.add_switch(other, "Label the hits",
                     "Show the coordinates and the angles wherever light meets something", {shift('L')},
                     &Settings::show_hit_labels);
    table.group(Menu::view);
    table.add_switch(snap, "Snap", "Snap while dragging; holding Ctrl does the opposite", {plain('G')},
                     &Settings::snap);
    std::apply(
        [&](const auto&... preference) {
            const auto add = [&]<class Value>(const Field<Settings, Value>& each) {
                if constexpr (std::is_same_v<Value, bool>)
                    table.add_switch(other, std::string(each.label), std::string(each.help), {}, each.member);
            };
            (add(preference), ...);
        },
        Settings::snapping());

    table.group(Menu::debug);
    table.add(previous_hit, "Previous hit", "Step back along the beam", {plain(',')}, has_legs,
              [](LevelEditor& editor) { step_hit(editor, false); });
    table.add(next_hit, "Next hit", "Step forward along the beam", {plain('.')}, has_legs,
              [](LevelEditor& editor) { step_hit(editor, true); });
    table.group(Menu::debug);
    table.add_switch(normals, "Normals", "Draw the normal at each hit", {}, &Settings::show_normals);
    table.add_switch(angles, "Angles", "Draw the angles in and out at each hit", {}, &Settings::show_angles);
    table.add_switch(surfaces, "Surfaces",
                     "Draw the segments that the tracer sees, with a tick on each front", {},
                     &Settings::show_surfaces);
    table.add_switch(cells, "Index cells", "Draw the spatial index, with the number of surfaces in each cell",
                     {}, &Settings::show_cells);
    table.group(Menu::debug);
    table.add_switch(contacts, "Contacts", "In the Bodies panel: where bodies meet, with normals and depths",
                     {}, &Settings::show_contacts);
    table.add_switch(velocities, "Velocities",
                     "In the Bodies panel: how far each body goes in a quarter of a second", {},
                     &Settings::show_velocities);
    table.add_switch(bounds, "Bounds", "In the Bodies panel: the box round each body", {},
                     &Settings::show_bounds);
    table.add_switch(pair_cells, "Broad phase",
                     "In the Bodies panel: the cells in which pairs are looked for", {},
                     &Settings::show_pair_cells);
    table.group(Menu::debug);
    table.add_switch(other, "Frame time", "Show how long the work for each of the last frames took", {},
                     &Settings::show_frame_time);
}

void add_scene_report_action(LevelActions& table) {
    table.add(ActionId::copy_scene, "Copy scene", "Copy a small level with the same light, for a bug report",
              {}, has_legs, copy_scene_for_report);
}

}  // namespace moonbeam::editor
