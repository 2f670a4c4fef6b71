#pragma once

#include "core/draw/object_art.hpp"
#include "core/level/level.hpp"

// The look of each kind of thing. Only core/draw includes this.
namespace moonbeam {

/// Trim is drawn in level units, but never so thin that it vanishes nor so thick that it hides the geometry.
inline double trim(const Sketch& sketch, double units) {
    return std::clamp(units, sketch.points(units * 0.45), sketch.points(units * 1.6));
}

// The pieces.

void draw_cloud(Sketch& sketch, const Object& object, const Outline& outline);
void draw_pane(Sketch& sketch, const Outline& outline, Rgba color, bool dashed);
void draw_glass(Sketch& sketch, const Outline& outline);
void draw_sleeper(Sketch& sketch, const Outline& outline, bool awake);
void draw_checkpoint(Sketch& sketch, const Outline& outline, Rgba color, bool lit);
void draw_switch(Sketch& sketch, const Outline& outline, bool lit);
void draw_gate(Sketch& sketch, const Outline& outline, const Gate& gate);
/// The marks that tell a player the rules of an object, which no picture replaces: its colour, its channel,
/// the way through it.
void draw_signs(Sketch& sketch, const Object& object, const Outline& outline, Glow glow);
void draw_zone(Sketch& sketch, const Outline& outline);
void draw_note(Sketch& sketch, Vec2 position, const Note& note);
void draw_crate(Sketch& sketch, const Outline& outline, Rgba color);

// The parts of a picture that make it a place: the sky, the ground and water.

/// The backdrop, or else the stars and the skyline. On a board, its cells too.
void draw_sky(Sketch& sketch, const LevelHeader& level);
/// Only ground that light can meet gets a rim.
void draw_ground(Sketch& sketch, const Object& wall, const Outline& outline);
void draw_water(Sketch& sketch, const Outline& outline);

// A designer's own pictures, and what stands in for one that cannot be shown.

/// False if there is none to draw, so that the usual art must do.
bool draw_backdrop(Sketch& sketch, const LevelHeader& level);
bool draw_skin(Sketch& sketch, const Object& object, const Outline& outline, Glow glow);

/// The place for a skin, before the object is turned and moved: its shape's box, or where that is flat, a
/// box of the picture's own proportions.
Bounds skin_area(const Object& object, Vec2 picture_size);

}  // namespace moonbeam
