#include <imgui_internal.h>

#include "editor/shell/panels/dialogs.hpp"

namespace moonbeam::ui {
namespace {

constexpr const char* dialog_name = "dialog";
constexpr ImGuiWindowFlags dialog_flags =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;
constexpr float most_of_height = 0.94F;

float dialog_button_width(const std::string& label) {
    return std::max(px(label.size() < 2 ? 50 : 90), ImGui::CalcTextSize(label.c_str()).x + px(24));
}

// `anchor` is the same share of the screen and of the window. `dimming` is from 0 to 1.
bool begin_dialog_at(std::string_view title, ImVec2 size, ImVec2 anchor, float dimming) {
    if (!ImGui::IsPopupOpen(dialog_name)) ImGui::OpenPopup(dialog_name);
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x * anchor.x, display.y * anchor.y}, ImGuiCond_Always, anchor);
    ImGui::SetNextWindowSize(
        {std::min(px(size.x), display.x * 0.96F), std::min(px(size.y), display.y * most_of_height)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(px(20), px(16)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::GetCurrentContext()->DimBgRatio =
        dimming;  // A fade would need frames that an idle window does not draw.
    const bool open = ImGui::BeginPopupModal(dialog_name, nullptr, dialog_flags);
    ImGui::PopStyleVar(3);
    if (open && !title.empty()) {
        heading(title);
        ImGui::Spacing();
    }
    return open;
}

}  // namespace

bool begin_dialog(std::string_view title, ImVec2 size) {
    return begin_dialog_at(title, size, {0.5, 0.5}, 1);
}

bool begin_side_dialog(std::string_view title) {
    return begin_dialog_at(title, {300, 0}, {0.995F, 0.14F}, 0);
}

void close_dialog_window() {
    if (!ImGui::IsPopupOpen(dialog_name) || !ImGui::BeginPopupModal(dialog_name, nullptr, dialog_flags))
        return;
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void dialog_body(const std::function<void()>& draw) {
    const float buttons_and_margin = px(64);
    const float room =
        ImGui::GetIO().DisplaySize.y * most_of_height - ImGui::GetCursorPosY() - buttons_and_margin;
    // A child window cannot fit itself to its contents, so it takes the height that they had in the last
    // frame.
    ImGuiStorage& kept = *ImGui::GetStateStorage();
    const ImGuiID key = ImGui::GetID("height of the body");
    const float height = kept.GetFloat(key, 1);
    ImGui::BeginChild("body", {0, std::max(1.0F, std::min(height, room))}, false,
                      height > room ? ImGuiWindowFlags_None : ImGuiWindowFlags_NoScrollbar);
    draw();
    kept.SetFloat(key, std::ceil(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y));
    ImGui::EndChild();
}

std::optional<std::size_t> dialog_buttons(const Frame& frame, std::span<const std::string> labels,
                                          std::size_t preferred) {
    float width = -ImGui::GetStyle().ItemSpacing.x;
    for (const std::string& label : labels)
        width += dialog_button_width(label) + ImGui::GetStyle().ItemSpacing.x;
    ImGui::Dummy({0, px(4)});
    ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - width);
    std::optional<std::size_t> clicked;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        if (toggle_button(labels[i].c_str(), i == preferred, {dialog_button_width(labels[i]), px(28)}))
            clicked = i;
    }
    return frame.pressed(Key::escape) ? labels.size() - 1 : clicked;
}

void close_dialog_later(Frame& frame) {
    frame.later([](Shell& shell) { shell.modals.drop(editor::Modals::Rank::dialog); });
}

}  // namespace moonbeam::ui
