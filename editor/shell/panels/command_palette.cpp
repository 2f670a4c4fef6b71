#include <imgui.h>

#include "editor/shell/panels/dialogs.hpp"

namespace moonbeam::ui {
namespace {

float widest_action_label(const Frame& frame) {
    float widest = 0;
    for (const Action& action : frame.shell.actions.all())
        widest = std::max(widest, ImGui::CalcTextSize(std::string(action.label).c_str()).x);
    return widest;
}

class CommandPalette {
public:
    void draw(Frame& frame);

private:
    std::string query_;
    std::size_t chosen_ = 0;
    int last_drawn_ = -2;
};

void CommandPalette::draw(Frame& frame) {
    if (std::exchange(last_drawn_, ImGui::GetFrameCount()) != ImGui::GetFrameCount() - 1) {
        query_.clear();
        chosen_ = 0;
    }
    if (!begin_dialog("", {760, 400})) return;
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputTextWithHint("##query", "Type a command", &query_)) chosen_ = 0;

    const std::vector<const Action*> found = frame.shell.actions.search(query_);
    if (frame.pressed(Key::down) && chosen_ + 1 < found.size()) ++chosen_;
    if (frame.pressed(Key::up) && chosen_ > 0) --chosen_;
    const Action* picked = frame.pressed(Key::enter) && chosen_ < found.size() ? found[chosen_] : nullptr;
    if (ImGui::BeginChild("commands")) {
        if (found.empty()) text("No command that can be used now matches.", theme::text_dim);
        const float help_left = widest_action_label(frame) + px(16);
        visible_rows(found.size(), ImGui::GetTextLineHeightWithSpacing(),
                     frame.chord ? std::optional(chosen_) : std::nullopt, [&](std::size_t i) {
                         const ImVec2 place = ImGui::GetCursorScreenPos();
                         const float right = place.x + ImGui::GetContentRegionAvail().x;
                         const std::string shortcut = found[i]->shortcut();
                         const float shortcut_left = right - ImGui::CalcTextSize(shortcut.c_str()).x - px(6);
                         if (row(static_cast<int>(i), found[i]->label, i == chosen_, theme::text, px(4)))
                             picked = found[i];
                         text_at({place.x + help_left, place.y}, shortcut_left - px(8), found[i]->help,
                                 theme::text_dim);
                         text_at({shortcut_left, place.y}, right, shortcut, theme::accent);
                     });
    }
    ImGui::EndChild();
    const bool clicked_outside = ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                                 !ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                                                         ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (picked != nullptr || clicked_outside || frame.pressed(Key::escape)) close_dialog_later(frame);
    if (picked != nullptr) frame.later(*picked);
    ImGui::EndPopup();
}

}  // namespace

std::function<void(Frame&)> make_command_palette() {
    return [panel = CommandPalette()](Frame& frame) mutable { panel.draw(frame); };
}

}  // namespace moonbeam::ui
