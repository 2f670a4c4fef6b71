#pragma once

#include "core/bodies/rest.hpp"

namespace moonbeam {

/// Whether a group of touching bodies with lopsided masses has a rest that is out by more than `tolerance`.
bool is_overloaded(std::span<const Body> bodies, std::span<const Rest> rests, double tolerance);

/// Finishes what sequential impulses began, at any ratio of masses: gives the bodies the velocities nearest
/// to `unsupported` that every rest allows, and the rests their impulses. A group of touching bodies that is
/// crushed, or too large for one tick's work, is left as it is, and the result is then false. A large group
/// of like masses needs no finishing.
bool support_exactly(std::span<Body> bodies, std::span<const Vec2> unsupported, std::span<Rest> rests);

}  // namespace moonbeam
