#pragma once

#include "editor/model/play/arcade.hpp"

namespace moonbeam::test {

using DragPixels = std::function<void(Vec2 from, Vec2 to)>;

void click_button(editor::Arcade& arcade, std::string_view label);

/// Makes the stored solution's moves as a person would, by drags between whole pixels. `also` gets each drag
/// too.
void drag_to_solution(editor::Arcade& arcade, const DragPixels& also = {});

/// Lets up to a minute pass, until the play ends.
void wait_for_end(editor::Arcade& arcade, double frame_seconds = 1.0 / 60);

}  // namespace moonbeam::test
