#include "editor/ui/game_ui.hpp"

#include "editor/ui/toolkit/painter.hpp"
#include "editor/ui/toolkit/style.hpp"

namespace moonbeam::ui {

bool run_game_frame(GameScreens& screens, InputQueue& input, double scale) {
    const std::optional<Chord> chord = input.feed();
    ImGui::NewFrame();
    const Vec2 size = from_imgui(ImGui::GetIO().DisplaySize);
    const Vec2 pixel = from_imgui(ImGui::GetMousePos());
    screens.resize(size, scale);
    if (ImGui::IsMousePosValid()) screens.move(pixel, input.modifiers());
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) screens.press(pixel, input.modifiers());
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) screens.release();
    if (chord) screens.press_key(*chord);

    DisplayList list;
    screens.draw(list);
    paint(*ImGui::GetBackgroundDrawList(), list, {{}, size});
    ImGui::Render();
    return chord != Chord{key_of('Q'), {.ctrl = true}};
}

}  // namespace moonbeam::ui
