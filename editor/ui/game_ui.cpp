#include "editor/ui/game_ui.hpp"

#include "editor/ui/toolkit/painter.hpp"
#include "editor/ui/toolkit/style.hpp"

namespace moonbeam::ui {

void run_game_frame(editor::Arcade& arcade, InputQueue& input, double scale) {
    const std::optional<editor::Chord> chord = input.feed();
    ImGui::NewFrame();
    const Vec2 size = from_imgui(ImGui::GetIO().DisplaySize);
    const Vec2 pixel = from_imgui(ImGui::GetMousePos());
    arcade.resize(size, scale);
    if (ImGui::IsMousePosValid()) arcade.move(pixel, input.modifiers());
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) arcade.press(pixel, input.modifiers());
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) arcade.release();
    if (chord) arcade.press_key(*chord);

    DisplayList list;
    arcade.draw(list);
    paint(*ImGui::GetBackgroundDrawList(), list, {{}, size});
    ImGui::Render();
}

}  // namespace moonbeam::ui
