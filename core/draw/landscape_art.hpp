#pragma once

#include "core/draw/sketch.hpp"
#include "core/level/level.hpp"

// The parts of a picture that make it a place: the sky, the ground and water.
namespace moonbeam {

/// The backdrop, or else the stars and the skyline. On a board, its cells too.
void draw_sky(Sketch& sketch, const LevelHeader& level);
/// Only ground that light can meet gets a rim.
void draw_ground(Sketch& sketch, const Object& wall, const Outline& outline);
void draw_water(Sketch& sketch, const Outline& outline);

}  // namespace moonbeam
