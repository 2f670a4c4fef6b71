#pragma once

#include "core/draw/sketch.hpp"
#include "core/level/object.hpp"

namespace moonbeam {

/// The light on a house, a sleeper, a checkpoint or a switch.
struct Glow {
    bool lit = false;
    double charge = 0;
    /// If not 0, it stands for the name of a switch's or a gate's channel.
    std::size_t channel_number = 0;
};

/// `outline` is the object's own; callers have it at hand.
void draw_object(Sketch& sketch, const Object& object, const Outline& outline, Glow glow = {});

inline void draw_object(Sketch& sketch, const Object& object, Glow glow = {}) {
    draw_object(sketch, object, outline_of(object), glow);
}

void draw_ball(Sketch& sketch, Vec2 centre, double radius, Rgba color);

/// The marks that show what a player may do with an object.
void draw_rights(Sketch& sketch, const Object& object);

/// The radius of the ring that shows how a piece may turn.
double turn_ring_radius(const Object& object, const View& view);
/// The path and the spin of an object, from where it starts.
void draw_motion(Sketch& sketch, const Object& object);

/// A triangle for red, a square for green and a disc for blue, so that no colour depends on its hue alone.
void draw_color_symbol(Sketch& sketch, Vec2 centre, Color color);
Outline star_outline(Vec2 centre, double radius);
/// About where a note's text lies.
Bounds note_area(const Object& note);

/// Marks where a tester has left a note. `sign` is a number of up to two digits, or nothing.
void draw_pin(Sketch& sketch, Vec2 point, std::string sign = {});

/// The one colour that stands for an object where there is no room to draw it.
Rgba plain_color(const Object& object, Glow glow, const Palette& palette = {});

/// The radius at which a light's moon is drawn and picked.
double moon_radius(const View& view);

/// How far the object's drawing reaches from its position.
double reach_of(const Object& object, const View& view);

/// How near, in points, the pointer must be to a line or a handle.
inline constexpr double pick_radius = 8;

/// Whether the pointer is on the object as it is drawn, or near enough.
bool is_under(const Object& object, Vec2 point, const View& view);

}  // namespace moonbeam
