#pragma once

#include "core/bodies/rest.hpp"

namespace moonbeam {

// A body glides when all that holds it or weighs on it acts along one line, the normal of its floor. Nothing
// presses it against what it meets along that floor, so such a meeting is a bounce however slow it is.

/// Sets each body's `floor`, from this tick's rests with the last tick's impulses.
void find_floors(std::span<Body> bodies, std::span<const Rest> rests, Vec2 gravity);

/// Whether two bodies that near each other at `approach` along `normal` meet by gliding.
bool glide_together(const Body& a, const Body& b, Vec2 normal, double approach, Vec2 gravity);
/// The same for a body and a wall, whose normal points towards the body.
bool glides_into_wall(const Body& body, Vec2 normal, double approach, Vec2 gravity);

}  // namespace moonbeam
