#include <imgui_internal.h>

#include "editor/ui/dialogs/dialogs.hpp"

namespace moonbeam::ui {
namespace {

constexpr const char* dialog_name = "dialog";
constexpr ImGuiWindowFlags dialog_flags =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

float dialog_button_width(const std::string& label) {
    return std::max(px(label.size() < 2 ? 50 : 90), ImGui::CalcTextSize(label.c_str()).x + px(24));
}

// `anchor` is the same share of the screen and of the window. `dimming` is from 0 to 1.
bool begin_dialog_at(std::string_view title, ImVec2 size, ImVec2 anchor, float dimming) {
    if (!ImGui::IsPopupOpen(dialog_name)) ImGui::OpenPopup(dialog_name);
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x * anchor.x, display.y * anchor.y}, ImGuiCond_Always, anchor);
    ImGui::SetNextWindowSize(
        {std::min(px(size.x), display.x * 0.96F), std::min(px(size.y), display.y * 0.94F)});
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

}  // namespace moonbeam::ui
