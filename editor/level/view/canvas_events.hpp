#pragma once

#include "editor/level/tab.hpp"
#include "editor/level/tools/tools.hpp"

// The canvas without a toolkit: pointer events in, a display list and a status line out.
namespace moonbeam::editor {

/// The handle that a press here would take, given the tool in hand.
std::optional<Handle> handle_under(const Tab& tab, const Brush& brush, const Pointer& at);
/// One copy of the prefab in hand, at the origin. It is the level's own if it has one, or else the pack's.
std::optional<Level> prefab_in_hand(const LevelEditor& editor);

void canvas_move(Tab& tab, const Pointer& pointer);
void canvas_press(LevelEditor& editor, const Pointer& pointer);
void canvas_release(LevelEditor& editor, const Pointer& pointer);
/// The right button ends a gesture or a tool. Otherwise it selects what is there, and asks for a menu.
bool canvas_wants_menu(LevelEditor& editor, const Pointer& pointer);
/// Passes Enter or Backspace to the gesture.
void step_gesture(Tab& tab, Progress (Gesture::*step)());

/// What the mouse will do.
std::string canvas_hint(const LevelEditor& editor);
/// `marked_spot` is a place that a panel points at.
void draw_canvas(DisplayList& list, const LevelEditor& editor, std::optional<Vec2> marked_spot = {});

}  // namespace moonbeam::editor
