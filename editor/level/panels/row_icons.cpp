#include "editor/level/panels/row_icons.hpp"

namespace moonbeam::ui {
namespace {

// In a square from -10 to 10.
void draw_icon(Sketch& sketch, Icon icon, Rgba color) {
    switch (icon) {
        case Icon::padlock:
            sketch.fill(Bounds{{-5.5, -1}, {5.5, 7}}, color);
            return sketch.arc({0, -2}, 3.6, 160, 220, color, 1.8);
        case Icon::closed_eye:
            sketch.arc({0, 5}, 9, 215, 110, color, 1.6);
            sketch.arc({0, -5}, 9, 35, 110, color, 1.6);
            return sketch.line({-6, 7}, {6, -7}, color, 1.6);
        case Icon::magnifier:
            sketch.ring({-2, -2}, 5.5, color, 1.8);
            return sketch.line({2, 2}, {8, 8}, color, 2.2);
        case Icon::new_layer:
            sketch.fill(std::array<Vec2, 4>{{{0, -8}, {9, -3}, {0, 2}, {-9, -3}}}, color);
            return sketch.stroke({{{-9, 2}, {0, 7}, {9, 2}}}, color, 1.8);
        case Icon::closed_branch: return sketch.fill(std::array<Vec2, 3>{{{-3, -6}, {5, 0}, {-3, 6}}}, color);
        case Icon::open_branch: return sketch.fill(std::array<Vec2, 3>{{{-6, -3}, {6, -3}, {0, 5}}}, color);
    }
}

}  // namespace

bool icon_button(Icon icon, std::optional<Rgba> color, std::string_view help, std::string_view shortcut) {
    const float side = ImGui::GetTextLineHeight();
    // A branch keeps its id as it opens and closes.
    ImGui::PushID(static_cast<int>(std::min(icon, Icon::closed_branch)));
    const bool clicked = ImGui::InvisibleButton("icon", {side, side});
    ImGui::PopID();
    tooltip(help, shortcut);
    if (color)
        picture(last_item_area(), Bounds{{}, {}}.grown(10), 1,
                [&](Sketch& sketch) { draw_icon(sketch, icon, *color); });
    return clicked;
}

}  // namespace moonbeam::ui
