#pragma once

#include "core/draw/sketch.hpp"
#include "core/game/game.hpp"

namespace moonbeam {

/// For how long the finished light has the screen to itself.
inline constexpr double celebration_seconds = 1.8;

/// Sparks run along the beams, and stars rise from each house. `seconds` counts from the win.
void draw_celebration(Sketch& sketch, const Game& game, double seconds);

}  // namespace moonbeam
