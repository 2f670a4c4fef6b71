#include "editor/level/view/canvas_events.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/level/layers.hpp"
#include "editor/level/edits/groups.hpp"
#include "editor/level/edits/layer_edits.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/pack/open_pack.hpp"
#include "editor/level/tools/picking.hpp"
#include "editor/level/tools/snapping.hpp"

namespace moonbeam::editor {
namespace {

void settle(Tab& tab, Progress progress) {
    if (progress == Progress::done) tab.cancel();
}

GesturePointer start_gesture(LevelEditor& editor, Tab& tab, const Pointer& pointer) {
    if (const std::optional<Handle> handle = handle_under(tab, editor.brush, pointer))
        return start_handle_drag(tab.canvas, editor.shell.settings, *handle, pointer);
    if (editor.brush.tool == Tool::select) return start_selecting(tab.canvas, editor.shell.settings, pointer);
    if (editor.brush.measures())
        return start_measuring(tab.canvas, editor.shell.settings, editor.brush, pointer);
    const Layers layers(tab.level());
    if (const Layer& layer = layers.all()[layers.rank_of(tab.edited().active_layer())];
        layer.locked || layer.hidden) {
        editor.shell.warn(fmt::format("The layer \"{}\" is {}. Click another in the list to draw there.",
                                      layer_title(layer.name), layer.locked ? "locked" : "hidden"));
        return nullptr;
    }
    tab.edited().select({});
    if (editor.brush.paints_ground())
        return start_painting(tab.canvas, editor.shell.settings, editor.brush, pointer);
    if (editor.brush.tool == Tool::prefab) {
        std::optional<Level> pieces = prefab_in_hand(editor);
        return pieces ? start_stamping(tab.canvas, editor.shell.settings, std::move(*pieces), pointer)
                      : nullptr;
    }
    if (editor.brush.tool == Tool::route) return start_route(tab.canvas, editor.shell.settings, pointer);
    return (editor.brush.draws_points() ? start_drawing : start_placing)(tab.canvas, editor.shell.settings,
                                                                         editor.brush, pointer);
}

std::string select_hint(const Tab& tab, const std::optional<Pointer>& pointer) {
    const Indices under =
        pointer ? objects_at(tab.canvas.shown().level, pointer->at, tab.canvas.camera.view) : Indices{};
    if (!under.empty() && tab.canvas.playhead.tick > 0 &&
        tab.level().objects[under.front()].body() != nullptr)
        return tab.level().objects[under.front()].id + ": drag to throw it";
    if (!under.empty() && unit_of(tab.level().objects[under.front()], 0))
        return tab.level().objects[under.front()].id +
               ": click to select it with its group or copy; click again, or Alt-click, for it alone";
    if (!under.empty()) {
        return fmt::format("{}: click to select, drag to move · Shift: add{}",
                           tab.level().objects[under.front()].id,
                           under.size() > 1 ? " · Alt: what lies beneath" : "");
    }
    if (pointer && leg_at(tab.canvas.shown().trace, pointer->at, tab.canvas.camera.view.points(pick_radius)))
        return "Click to inspect this leg in the Light panel";
    return "Drag to select · Wheel: zoom · Space or middle button: pan · Right-click: menu";
}

std::string brush_hint(const LevelEditor& editor, const Tab& tab) {
    const Brush& brush = editor.brush;
    if (brush.tool == Tool::route)
        return "Click a light or a beam to start the route, or empty sky to put a new light there";
    if (brush.paints_ground())
        return brush.erases ? "Drag to erase ground · Shift: paint · E: back to painting"
                            : "Drag to paint ground · Shift: erase · E: eraser";
    if (brush.tool == Tool::ruler) return "Drag from one point to another";
    if (brush.tool == Tool::protractor) return "Click the corner of the angle, then a point on each arm";
    if (brush.tool == Tool::prefab) return "Click to place a copy of " + brush.prefab;
    if (brush.tool == Tool::light) return "Click to place a light; drag to aim it";
    if (brush.tool == Tool::note) return "Click to place a note, then type its text";
    if (brush.mode() >= DrawMode::circle) return "Click to place it, or drag from its centre outwards";
    if (brush.draws_points()) return "Click to place the first point";
    if (brush.mode() == DrawMode::box) return "Click to place it, or drag from corner to corner";
    const bool on_beam = can_be_aimed(brush.stamp()) && tab.canvas.pointer &&
                         Snapper(tab.canvas, editor.shell.settings)
                                 .point(tab.canvas.pointer->at, tab.canvas.pointer->keys)
                                 .to == Snap::To::beam;
    return on_beam ? "Click to drop it on the beam, then point where the beam should go"
                   : "Click to place it, or drag from end to end";
}

}  // namespace

std::optional<Level> prefab_in_hand(const LevelEditor& editor) {
    // The level and the pack may each have a prefab of that name, so the id comes first.
    for (const auto find : {find_version_of, find_counterpart}) {
        for (const std::span<const Prefab> prefabs :
             {std::span<const Prefab>(editor.tab()->level().prefabs),
              editor.pack ? editor.pack->prefabs() : std::span<const Prefab>()}) {
            if (const Prefab* found =
                    find(prefabs, {.name = editor.brush.prefab, .id = editor.brush.prefab_id}))
                return level_of_one_copy(prefabs, found->name);
        }
    }
    return std::nullopt;
}

std::optional<Handle> handle_under(const Tab& tab, const Brush& brush, const Pointer& at) {
    const std::optional<Handle> handle = at.keys.alt ? std::nullopt : handle_at(tab.canvas, at.at);
    // With a drawing tool, a press on an end starts the next shape there.
    const bool usable = brush.tool == Tool::select ||
                        (facts_of_tool(brush.tool).places && handle && handle->role == Handle::Role::turn);
    return usable ? handle : std::nullopt;
}

void canvas_move(Tab& tab, const Pointer& pointer) {
    tab.canvas.pointer = pointer;
    if (tab.playtest) tab.playtest->move(pointer, tab.canvas.camera.view);
    if (tab.gesture) tab.gesture->move(pointer);
}

void canvas_press(LevelEditor& editor, const Pointer& pointer) {
    Tab& tab = *editor.tab();
    canvas_move(tab, pointer);
    if (tab.playtest) {
        tab.playtest->add(
            [pointer, view = tab.canvas.camera.view](PlaySession& session) { session.press(pointer, view); });
    } else if (tab.gesture) {
        settle(tab, tab.gesture->press(pointer));
    } else {
        tab.gesture = start_gesture(editor, tab, pointer);
    }
}

void canvas_release(LevelEditor& editor, const Pointer& pointer) {
    Tab& tab = *editor.tab();
    canvas_move(tab, pointer);
    if (tab.playtest) tab.playtest->add(&PlaySession::release);
    if (!tab.gesture) return;
    settle(tab, tab.gesture->release(pointer));
    if (editor.brush.tool == Tool::note) tab.wanted_focus = Tab::Focus::note_text;
}

bool canvas_wants_menu(LevelEditor& editor, const Pointer& pointer) {
    Tab& tab = *editor.tab();
    tab.canvas.pointer = pointer;
    if (tab.playtest) return false;
    if (tab.gesture) {
        tab.finish_gesture();
        return false;
    }
    if (std::exchange(editor.brush.tool, Tool::select) != Tool::select) return false;
    const std::optional<Handle> handle = handle_at(tab.canvas, pointer.at);
    const Indices under = objects_at(tab.canvas.shown().level, pointer.at, tab.canvas.camera.view);
    if (handle && handle->role == Handle::Role::vertex) {
        tab.edited().selected_vertex = handle->index;
    } else if (!under.empty() && !tab.edited().is_selected(under.front())) {
        tab.edited().select(unit_to_pick(tab.level(), tab.selected(), under.front()));
    }
    return true;
}

void step_gesture(Tab& tab, Progress (Gesture::*step)()) {
    if (tab.gesture) settle(tab, (*tab.gesture.*step)());
}

std::string canvas_hint(const LevelEditor& editor) {
    const Tab& tab = *editor.tab();
    if (tab.playtest) return tab.playtest->session().advice();
    if (tab.gesture) return tab.gesture->hint();
    if (const auto handle =
            tab.canvas.pointer ? handle_under(tab, editor.brush, *tab.canvas.pointer) : std::nullopt)
        return std::string(hint_for(*handle));
    if (editor.brush.tool == Tool::select) return select_hint(tab, tab.canvas.pointer);
    return brush_hint(editor, tab) + " · Esc: back to Select";
}

}  // namespace moonbeam::editor
