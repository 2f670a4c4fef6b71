#pragma once

#include "core/play/screens/game_screens.hpp"
#include "editor/toolkit/input_queue.hpp"

namespace moonbeam::ui {

/// The game in the whole window. All that ImGui adds to it is a field to type in.
class GameUi {
public:
    /// From ImGui::NewFrame to ImGui::Render. False if the player has pressed Ctrl+Q.
    bool run_frame(GameScreens& screens, InputQueue& input, double scale);

private:
    void ask(GameScreens& screens, Key pressed);

    std::optional<std::string> typed_;  ///< While there is a question.
};

}  // namespace moonbeam::ui
