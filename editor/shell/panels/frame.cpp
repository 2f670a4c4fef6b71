#include "editor/shell/panels/frame.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include "core/io/text.hpp"
#include "editor/toolkit/glyphs.hpp"

namespace moonbeam::ui {
namespace {

// A value that ImGui could not hold or draw whole is shown by a stand-in, which only typing replaces.
std::string editable_form(std::string_view value) {
    constexpr std::size_t longest = 8000;
    const std::string start = shortened(value, longest);
    std::string form;
    for (std::string_view rest = start; !rest.empty();) {
        const char32_t character = take_character(rest).value_or(0);
        append_character(form, character == 0 || character > 0xFFFF ? 0xFFFD : character);
    }
    return form;
}

}  // namespace

void TextFields::draw(const char* id, const std::string& value, const Receiver& receiver, const char* hint) {
    if (std::exchange(focuses_next_, false)) ImGui::SetKeyboardFocusHere();
    const ImGuiID widget = ImGui::GetID(id);
    std::string buffer = widget == active_ ? typed_ : editable_form(value);
    glyphs().want(buffer);
    ImGui::InputTextWithHint(id, hint, &buffer, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive() && widget != active_) {
        close();
        active_ = widget;
        original_ = editable_form(value);
        receiver_ = receiver;
    }
    if (widget != active_) return;
    typed_ = buffer;
    last_drawn_ = ImGui::GetFrameCount();
    if (!ImGui::IsItemActive()) close();
}

void TextFields::close() {
    if (active_ != 0 && typed_ != original_) finished_.emplace_back(receiver_, typed_);
    active_ = 0;
}

void TextFields::finish_typing() {
    if (active_ != 0 && ImGui::GetActiveID() == active_) ImGui::ClearActiveID();
    close();
}

void TextFields::deliver(editor::Shell& shell) {
    if (last_drawn_ != ImGui::GetFrameCount()) close();
    for (const auto& [receiver, typed] : std::exchange(finished_, {})) receiver(shell, typed);
    const auto unconfirmed = active_ != 0 && typed_ != original_ ? std::optional(typed_) : std::nullopt;
    if (std::exchange(unconfirmed_, unconfirmed) == unconfirmed) return;
    for (const std::shared_ptr<editor::Page>& page : shell.pages()) page->note_typing(shell, {});
    if (unconfirmed)
        shell.page().note_typing(shell, [&](editor::Shell& rehearsal) { receiver_(rehearsal, typed_); });
}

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
