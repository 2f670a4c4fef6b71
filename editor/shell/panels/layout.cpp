#include "editor/shell/panels/layout.hpp"

#include <imgui_internal.h>

#include "editor/toolkit/widgets.hpp"

namespace moonbeam::ui {

Layout lay_out_window(Vec2 window, double scale) {
    Layout layout;
    layout.tabs = {{0, std::round(26 * scale)}, {window.x, std::round(54 * scale)}};
    layout.status = {{0, window.y - std::round(26 * scale)}, window};
    layout.body = {{0, layout.tabs.max.y}, {window.x, layout.status.min.y}};
    return layout;
}

Layout with_sides(Layout layout, double left, double right, double toolbar) {
    const Bounds body = layout.body;
    const double share = std::min(1.0, 0.56 * body.max.x / (left + right));
    layout.left = {body.min, {std::round(left * share), body.max.y}};
    layout.right = {{body.max.x - std::round(right * share), body.min.y}, body.max};
    layout.toolbar = {{layout.left.max.x, body.min.y},
                      {layout.right.min.x, body.min.y + std::round(toolbar)}};
    layout.canvas = {{layout.left.max.x, layout.toolbar.max.y}, {layout.right.min.x, body.max.y}};
    return layout;
}

void region(const char* name, const Bounds& area, Rgba color, const std::function<void()>& draw,
            ImGuiWindowFlags flags) {
    if (area.size().x < 1 || area.size().y < 1) return;
    ImGui::SetCursorScreenPos(to_imgui(area.min));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(color));
    const bool open = ImGui::BeginChild(name, to_imgui(area.size()), false,
                                        ImGuiWindowFlags_AlwaysUseWindowPadding | flags);
    ImGui::PopStyleColor();
    if (open) draw();
    ImGui::EndChild();
}

void control_bar(const char* name, Bounds area, Rgba color, float least_width,
                 const std::function<void()>& draw) {
    const float overflow = px(least_width) - static_cast<float>(area.size().x);
    if (overflow <= 0) return region(name, area, color, draw, unscrolled);
    if (area.size().y < 1) return;
    const float button = px(22);
    const Bounds end{{area.max.x - button, area.min.y}, area.max};
    area.max.x = end.min.x;
    const float farthest = overflow + button;
    float& scroll = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(name));
    const float shown = scroll = std::min(scroll, farthest);
    ImGui::SetCursorScreenPos(to_imgui(end.min));
    ImGui::PushID(name);
    if (ImGui::Button(shown < farthest ? "»###scroll" : "«###scroll", to_imgui(end.size())))
        scroll = shown < farthest ? shown + static_cast<float>(area.size().x) / 2 : 0;
    ImGui::PopID();
    tooltip("Show the rest of this bar");
    if (area.size().x < 1) return;
    ImGui::SetNextWindowContentSize({px(least_width) - 2 * ImGui::GetStyle().WindowPadding.x, 0});
    ImGui::SetNextWindowScroll({shown, 0});
    region(name, area, color, draw, unscrolled);
}

}  // namespace moonbeam::ui
