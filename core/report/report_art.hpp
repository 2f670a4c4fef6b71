#pragma once

#include "core/draw/sketch.hpp"
#include "core/draw/theme.hpp"
#include "core/report/report.hpp"

// What the plays of a level look like on top of it.
namespace moonbeam {

/// Red is for a shortcut that is still open, and a warning for a meant win that an edit has broken.
Rgba color_of(const LevelReport& level, const RouteGroup& route);

/// From dull purple, for a place that was passed through, to pale yellow.
void draw_heat(Sketch& sketch, const LevelReport& level);
void draw_route(Sketch& sketch, const LevelReport& level, const RouteGroup& route);
/// Numbered from 1, in the order of `level.notes`.
void draw_note_pins(Sketch& sketch, const LevelReport& level);

}  // namespace moonbeam
