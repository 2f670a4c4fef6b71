#pragma once

#include "core/draw/object_art.hpp"
#include "core/level/level.hpp"

// A designer's own pictures, and what stands in for one that cannot be shown.
namespace moonbeam {

/// False if there is none to draw, so that the usual art must do.
bool draw_backdrop(Sketch& sketch, const LevelHeader& level);
bool draw_skin(Sketch& sketch, const Object& object, const Outline& outline, Glow glow);

/// The place for a skin, before the object is turned and moved: its shape's box, or where that is flat, a
/// box of the picture's own proportions.
Bounds skin_area(const Object& object, Vec2 picture_size);

}  // namespace moonbeam
