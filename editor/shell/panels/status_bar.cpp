#include <fmt/core.h>

#include "core/level/count_of.hpp"
#include "editor/shell/panels/bars.hpp"

namespace moonbeam::ui {
namespace {

// At the right end. Gives where the rest of the bar ends.
float draw_undownloaded(Frame& frame, ImVec2 place, float right) {
    if (!frame.shell.host.browser || frame.shell.host.browser->undownloaded.empty()) return right;
    const std::string label =
        count_of(frame.shell.host.browser->undownloaded.size(), "file") + " not downloaded";
    const float left = right - ImGui::CalcTextSize(label.c_str()).x - 2 * ImGui::GetStyle().FramePadding.x;
    ImGui::SetCursorScreenPos({left, place.y});
    ImGui::PushStyleColor(ImGuiCol_Text, packed(theme::warning));
    if (ImGui::SmallButton(label.c_str())) frame.later(frame.action(ActionId::offer_undownloaded));
    ImGui::PopStyleColor();
    return left - px(16);
}

}  // namespace

void draw_status_bar(Frame& frame, const Status& status) {
    const ImVec2 place(ImGui::GetCursorScreenPos().x,
                       ImGui::GetWindowPos().y + (ImGui::GetWindowHeight() - ImGui::GetFontSize()) / 2);
    const float right = draw_undownloaded(frame, place, place.x + ImGui::GetContentRegionAvail().x);
    const std::string& figures = status.figures;
    const float figures_left = right - ImGui::CalcTextSize(figures.c_str()).x;
    text_at({figures_left, place.y}, right, figures, theme::text_dim);

    const bool busy = frame.shell.page().has_gesture();
    if (const std::optional<editor::Notice>& notice = frame.shell.notice; notice && !busy) {
        text_at(place, figures_left - px(16), notice->text,
                notice->is_warning ? theme::warning : theme::player);
    } else {
        text_at(place, figures_left - px(16), status.hint, busy ? theme::text : theme::text_dim);
    }
}

}  // namespace moonbeam::ui
