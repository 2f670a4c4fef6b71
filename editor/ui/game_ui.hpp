#pragma once

#include "core/play/game_screens.hpp"
#include "editor/ui/toolkit/input_queue.hpp"

namespace moonbeam::ui {

/// One frame of the game: passes the input on and paints the picture.
/// False if the player has asked to quit.
bool run_game_frame(GameScreens& screens, InputQueue& input, double scale);

}  // namespace moonbeam::ui
