#include "editor/shell/panels/timeline_parts.hpp"

#include <fmt/core.h>

#include "editor/shell/page.hpp"

namespace moonbeam::ui {
namespace {

std::string speed_text(double speed) {
    return speed < 1 ? fmt::format("1/{}", 1 / speed) : fmt::format("{}×", speed);
}

}  // namespace

std::optional<double> choose_speed(double present) {
    std::optional<double> chosen;
    ImGui::SetNextItemWidth(px(46));
    if (!ImGui::BeginCombo("##speed", speed_text(present).c_str(),
                           ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge))
        return chosen;
    for (const double speed : editor::timeline_speeds) {
        if (ImGui::Selectable(speed_text(speed).c_str(), speed == present)) chosen = speed;
    }
    ImGui::EndCombo();
    return chosen;
}

void SliderMarks::mark(double value, double top, Rgba color) {
    const double inset = ImGui::GetStyle().GrabMinSize / 2;
    const Vec2 place{
        std::round(track_.min.x + inset + (track_.size().x - 2 * inset) * std::min(1.0, value / end_)), top};
    if (std::exchange(last_, {place, color}) == std::pair(place, color)) return;
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui({place.x - px(1), top}),
                                              to_imgui({place.x + px(1), track_.max.y}), packed(color));
}

}  // namespace moonbeam::ui
