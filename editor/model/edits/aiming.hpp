#pragma once

#include "core/level/object.hpp"

namespace moonbeam::editor {

/// The angle of a mirror whose front turns a beam from one direction to the other.
double mirror_angle_between(Vec2 incoming, Vec2 outgoing);

/// Turns a straight mirror about its centre until `beam` reflects towards `target`.
void aim_mirror(Object& mirror, const Ray& beam, Vec2 target);

/// A straight mirror that the player may turn.
Object make_turnable_mirror(Vec2 position, double angle);

}  // namespace moonbeam::editor
