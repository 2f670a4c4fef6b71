#pragma once

#include "editor/editor.hpp"

// The canvas without a toolkit: pointer events in, a display list and a status line out.
namespace moonbeam::editor {

void canvas_move(Editor& editor, const Pointer& pointer);
void canvas_press(Editor& editor, const Pointer& pointer);
void canvas_release(Editor& editor, const Pointer& pointer);
/// The right button ends a gesture or a tool. Otherwise it selects what is there, and asks for a menu.
bool canvas_wants_menu(Editor& editor, const Pointer& pointer);
/// Passes Enter or Backspace to the gesture.
void step_gesture(Tab& tab, Progress (Gesture::*step)());

/// What the mouse will do.
std::string canvas_hint(const Editor& editor);
/// `marked_spot` is a place that a panel points at.
void draw_canvas(DisplayList& list, const Editor& editor, std::optional<Vec2> marked_spot = {});

}  // namespace moonbeam::editor
