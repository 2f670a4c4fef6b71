#pragma once

#include "core/level/object.hpp"

// Flipping, scaling and turning one object with all that goes with it. Results are rounded to 1e-9.
namespace moonbeam {

/// `angle` plus `degrees`, within the same whole turn as before, so that four quarter turns give -45 back
/// and not 315.
double turned_angle(double angle, double degrees);

// These three leave the object's position alone.

/// Its rail, its path, its range and its velocity turn with it.
void turn_whole(Object& object, double degrees);
/// Mirrors the coordinate `axis`. A mirror's front ends up where its reflection would have it.
void flip_whole(Object& object, double Vec2::*axis);
void scale_whole(Object& object, double factor);

Vec2 placed(Vec2 point, const Placement& placement);
Object placed(Object object, const Placement& placement);
/// What `inner` and then `outer` do together.
Placement placed(const Placement& inner, const Placement& outer);
/// The object that `placement` would make into this one.
Object unplaced(Object object, const Placement& placement);

}  // namespace moonbeam
