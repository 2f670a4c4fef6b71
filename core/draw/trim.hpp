#pragma once

#include "core/draw/object_art.hpp"

// What the files that draw objects share.
namespace moonbeam {

/// Trim is drawn in level units, but never so thin that it vanishes nor so thick that it hides the geometry.
inline double trim(const Sketch& sketch, double units) {
    return std::clamp(units, sketch.points(units * 0.45), sketch.points(units * 1.6));
}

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

}  // namespace moonbeam
