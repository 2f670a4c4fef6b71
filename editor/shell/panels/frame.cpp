#include "editor/shell/panels/frame.hpp"

namespace moonbeam::ui {

Wheel wheel_of(const Frame& frame) {
    const ImGuiIO& io = ImGui::GetIO();
    const double stride = px(40);
    Wheel wheel{{io.MouseWheelH * stride, 0}};
    if (frame.modifiers.ctrl || (!frame.modifiers.shift && !frame.shell.settings.wheel_pans)) {
        wheel.zoom_steps = io.MouseWheel;
    } else {
        (frame.modifiers.shift ? wheel.shift.x : wheel.shift.y) += io.MouseWheel * stride;
    }
    return wheel;
}

void action_button(Frame& frame, ActionId id, const char* label, ImVec2 size) {
    const Action& action = frame.action(id);
    ImGui::BeginDisabled(!action.enabled());
    if (toggle_button(label != nullptr ? label : action.label.c_str(), action.checked && action.checked(),
                      size))
        frame.later(action);
    ImGui::EndDisabled();
    tooltip(action.help, action.shortcut());
}

void action_menu_item(Frame& frame, const Action& action) {
    const bool checked = action.checked && action.checked();
    if (ImGui::MenuItem((action.label + "   ").c_str(), action.shortcut().c_str(), checked, action.enabled()))
        frame.later(action);
}

void action_row(Frame& frame, std::span<const RowButton> buttons) {
    const auto width_of = [](const char* label) {
        return ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x;
    };
    const char* const more = "…";
    for (; !buttons.empty(); buttons = buttons.subspan(1)) {
        const RowButton& next = buttons.front();
        const char* label = next.label != nullptr ? next.label : frame.action(next.id).label.c_str();
        ImGui::SameLine(0, px(next.gap));
        const float kept_for_the_menu = buttons.size() > 1 ? px(buttons[1].gap) + width_of(more) : 0;
        if (width_of(label) + kept_for_the_menu > ImGui::GetContentRegionAvail().x) break;
        action_button(frame, next.id, label);
    }
    if (buttons.empty()) return;
    if (ImGui::Button(more)) ImGui::OpenPopup("more actions");
    if (!ImGui::BeginPopup("more actions")) return;
    for (const RowButton& button : buttons) action_menu_item(frame, frame.action(button.id));
    ImGui::EndPopup();
}

}  // namespace moonbeam::ui
