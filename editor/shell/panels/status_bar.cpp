#include <fmt/core.h>

#include "core/level/count_of.hpp"
#include "editor/level/files/browser_files.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/level/view/canvas_events.hpp"

namespace moonbeam::ui {
namespace {

std::string position_and_zoom(const Editor& editor) {
    const View& view = editor.tab()->canvas.camera.view;
    const int decimals = std::clamp(static_cast<int>(std::ceil(std::log10(view.zoom))), 0, 7);
    std::string zoom = fmt::format("{:.{}f}%", 100 * view.zoom / view.ui_scale, view.zoom < 0.02 ? 2 : 0);
    if (!editor.tab()->canvas.pointer) return zoom;
    return fmt::format("{:.{}f}, {:.{}f}    {}", editor.tab()->canvas.pointer->at.x, decimals,
                       editor.tab()->canvas.pointer->at.y, decimals, zoom);
}

// At the right end. Gives where the rest of the bar ends.
float draw_undownloaded(Frame& frame, ImVec2 place, float right) {
    if (!frame.editor.browser || frame.editor.browser->undownloaded.empty()) return right;
    const std::string label = count_of(frame.editor.browser->undownloaded.size(), "file") + " not downloaded";
    const float left = right - ImGui::CalcTextSize(label.c_str()).x - 2 * ImGui::GetStyle().FramePadding.x;
    ImGui::SetCursorScreenPos({left, place.y});
    ImGui::PushStyleColor(ImGuiCol_Text, packed(theme::warning));
    if (ImGui::SmallButton(label.c_str())) frame.later(editor::offer_undownloaded);
    ImGui::PopStyleColor();
    return left - px(16);
}

}  // namespace

void draw_status_bar(Frame& frame) {
    const Editor& editor = frame.editor;
    const ImVec2 place(ImGui::GetCursorScreenPos().x,
                       ImGui::GetWindowPos().y + (ImGui::GetWindowHeight() - ImGui::GetFontSize()) / 2);
    const float right = draw_undownloaded(frame, place, place.x + ImGui::GetContentRegionAvail().x);
    const std::string figures = editor.tab() != nullptr ? position_and_zoom(editor) : frame.pointer_place;
    const float figures_left = right - ImGui::CalcTextSize(figures.c_str()).x;
    text_at({figures_left, place.y}, right, figures, theme::text_dim);

    const bool busy = editor.tab() != nullptr && editor.tab()->gesture;
    if (editor.notice && !busy) {
        text_at(place, figures_left - px(16), editor.notice->text,
                editor.notice->is_warning ? theme::warning : theme::player);
    } else if (editor.capture() != nullptr) {
        text_at(place, figures_left - px(16),
                "Click: pick a shape · Shift-click: and a second · Drag: pan · Wheel: zoom · Arrows: step · "
                "N: next finding",
                theme::text_dim);
    } else if (editor.shows_lab() && editor.lab.shows_own()) {
        text_at(place, figures_left - px(16),
                "Drag a shape to move it · Shift-drag: turn it · Drag elsewhere: pan · Wheel: zoom",
                theme::text_dim);
    } else if (editor.shows_lab()) {
        text_at(place, right, "Drag a shape, or one of its white points · Ctrl: finer steps",
                theme::text_dim);
    } else if (editor.tab() != nullptr) {
        text_at(place, figures_left - px(16), canvas_hint(editor), busy ? theme::text : theme::text_dim);
    }
}

}  // namespace moonbeam::ui
