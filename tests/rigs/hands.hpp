#pragma once

#include "core/play/screens/game_screens.hpp"

namespace moonbeam::test {

using DragPixels = std::function<void(Vec2 from, Vec2 to)>;

/// In pixels.
Vec2 button_named(const GameScreens& screens, std::string_view label);
void press_keys(GameScreens& screens, std::initializer_list<Key> keys);
bool shows_words(const GameScreens& screens, std::string_view part);
bool shows_win(const GameScreens& screens);
/// Outside a level it first waits, so that this is no double click.
void click_button(GameScreens& screens, std::string_view label);

/// Makes the stored solution's moves as a person would, by drags between whole pixels. `also` gets each drag
/// too.
void drag_to_solution(GameScreens& screens, const DragPixels& also = {});

/// Lets up to a minute pass, until the play ends.
void wait_for_end(GameScreens& screens, double frame_seconds = 1.0 / 60);

}  // namespace moonbeam::test
