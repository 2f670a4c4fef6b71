#pragma once

#include "editor/level/tools/brush.hpp"
#include "editor/level/tools/gesture.hpp"
#include "editor/level/tools/handles.hpp"
#include "editor/level/tools/snapping.hpp"
#include "editor/shell/settings.hpp"

namespace moonbeam::editor {

using GesturePointer = std::unique_ptr<Gesture>;

/// What a click places. On a beam, a straight mirror turns it aside, and any other line lies across it.
Object stamp_at(const Canvas& canvas, const Brush& brush, const Snap& snap);

// Each of these starts at a press of the left button.
GesturePointer start_selecting(Canvas& canvas, const Settings& settings, const Pointer& pointer);
/// Moves the selection, wherever the press is.
GesturePointer start_moving(Canvas& canvas, const Settings& settings, const Pointer& pointer);
GesturePointer start_handle_drag(Canvas& canvas, const Settings& settings, const Handle& handle,
                                 const Pointer& pointer);
GesturePointer start_placing(Canvas& canvas, const Settings& settings, const Brush& brush,
                             const Pointer& pointer);
GesturePointer start_drawing(Canvas& canvas, const Settings& settings, const Brush& brush,
                             const Pointer& pointer);
GesturePointer start_route(Canvas& canvas, const Settings& settings, const Pointer& pointer);

GesturePointer start_painting(Canvas& canvas, const Settings& settings, const Brush& brush,
                              const Pointer& pointer);
GesturePointer start_measuring(const Canvas& canvas, const Settings& settings, const Brush& brush,
                               const Pointer& pointer);
/// `pieces` is one copy of a prefab, at the origin.
GesturePointer start_stamping(Canvas& canvas, const Settings& settings, Level pieces, const Pointer& pointer);

/// What the terrain brush or the cell brush would cover.
void draw_ground_brush(Sketch& sketch, const Canvas& canvas, const Settings& settings, const Brush& brush,
                       const Pointer& pointer);
/// Its length and its angle, as a label.
void draw_measure(Sketch& sketch, const Segment& line);

/// Whether the one selected object is a light, or a straight mirror that a beam reaches.
bool can_aim(const Canvas& canvas);
/// Turns it so that the beam follows the pointer, until the next click.
GesturePointer start_aiming(Canvas& canvas, const Settings& settings);

/// Pauses the timeline, and lets it run on with the body going the way of the drag.
GesturePointer start_throwing(Canvas& canvas, std::size_t body, const Pointer& pointer);

}  // namespace moonbeam::editor
