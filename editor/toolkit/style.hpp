#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include "core/draw/theme.hpp"

namespace moonbeam::ui {

/// Line heights in points of the atlas's two fonts, in their order there.
inline constexpr float body_font_size = 16;
inline constexpr float heading_font_size = 24;

inline constexpr Rgba panel_color = rgb(0x151A29);
inline constexpr Rgba bar_color = rgb(0x0F1320);
inline constexpr Rgba control_color = rgb(0x232A41);
inline constexpr Rgba chosen_color = rgb(0x2F4F8A);

/// Starts from the unscaled style each time, so that nothing is scaled twice.
void apply_style(double scale);

inline ImU32 packed(Rgba color) {
    return IM_COL32(color.red, color.green, color.blue, color.alpha);
}
inline ImVec2 to_imgui(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}
inline Vec2 from_imgui(ImVec2 v) {
    return {v.x, v.y};
}

/// Points as pixels, at the scale in force.
inline float px(float points) {
    return points * ImGui::GetIO().Fonts->Fonts.front()->FontSize / body_font_size;
}
inline ImFont* heading_font() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

}  // namespace moonbeam::ui
