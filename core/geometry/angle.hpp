#pragma once

#include "core/geometry/vec2.hpp"

// Angles are degrees, clockwise on screen from +x. These routines use only arithmetic that IEEE 754 fixes
// to the bit, because the C library's sin, cos and atan2 differ between platforms.
namespace moonbeam {

/// The same angle in (-360, 360), with its sign kept.
double within_a_turn(double degrees);

/// The same angle in [0, 360).
double wrap_degrees(double degrees);

/// The shortest turn that leads from one angle to the other, in (-180, 180].
double turn_between(double from, double to);

/// (cos, sin), exact at multiples of 90 degrees.
Vec2 direction_of(double degrees);

/// The angle of `v` in [0, 360), exact at multiples of 45 degrees. The zero vector gives 0.
double heading_of(Vec2 v);

/// `v` turned by the angle whose direction is `turn`.
constexpr Vec2 rotated(Vec2 v, Vec2 turn) {
    return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

constexpr Vec2 unrotated(Vec2 v, Vec2 turn) {
    return rotated(v, {turn.x, -turn.y});
}

}  // namespace moonbeam
