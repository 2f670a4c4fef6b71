#include "editor/toolkit/game_ui.hpp"

#include <imgui.h>

#include "editor/toolkit/glyphs.hpp"
#include "editor/toolkit/painter.hpp"
#include "editor/toolkit/widgets.hpp"

namespace moonbeam::ui {

void GameUi::ask(GameScreens& screens, Key pressed) {
    const Question question = *screens.question();
    const bool is_new = !typed_;
    if (is_new) typed_ = question.text;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({window.x / 2, window.y - px(64)}, ImGuiCond_Always, {0.5F, 1});
    ImGui::SetNextWindowSize({std::min(px(560), window.x), 0});
    ImGui::Begin("question", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    wrapped_text(question.title);
    glyphs().want(*typed_);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    ImGui::InputText("##answer", &*typed_);
    const bool is_kept = ImGui::Button("OK", {px(90), px(32)}) || (pressed == Key::enter && !is_new);
    ImGui::SameLine();
    const bool is_dropped = ImGui::Button("Cancel", {px(90), px(32)}) || pressed == Key::escape;
    ImGui::End();
    if (is_kept || is_dropped) screens.answer(is_kept ? typed_ : std::nullopt);
}

bool GameUi::run_frame(GameScreens& screens, InputQueue& input, double scale) {
    input.is_playing = true;
    const std::optional<Chord> chord = input.feed();
    ImGui::NewFrame();
    const Vec2 size = from_imgui(ImGui::GetIO().DisplaySize);
    const Vec2 pixel = from_imgui(ImGui::GetMousePos());
    const bool quits = chord == Chord{key_of('Q'), {.ctrl = true}};
    screens.resize(size, scale);
    if (screens.question()) {
        ask(screens, chord.value_or(Chord{}).key);
    } else {
        if (ImGui::IsMousePosValid()) screens.move(pixel, input.modifiers());
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) screens.press(pixel, input.modifiers());
        if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) screens.release();
        if (chord && !quits) screens.press_key(*chord);
        if (chord && screens.question()) input.drop_character_of_key();
    }
    if (!screens.question()) typed_.reset();

    DisplayList list;
    screens.draw(list);
    paint(*ImGui::GetBackgroundDrawList(), list, {{}, size});
    ImGui::Render();
    return !quits;
}

}  // namespace moonbeam::ui
