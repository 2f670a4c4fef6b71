#include "editor/shapes/panels/shape_canvas.hpp"

namespace moonbeam::ui {

void ShapeCanvasInput::steer(editor::Camera& camera, bool pans) const {
    // Larger than a level's step, because there are more than ten powers of ten to cross.
    constexpr double zoom_step = 1.35;
    camera.resize(size, scale);
    const Vec2 shift = scrolled + (pans ? dragged : Vec2{});
    if (shift != Vec2{}) camera.pan(shift);
    if (zoom_steps != 0) camera.zoom_at(pixel, std::pow(zoom_step, zoom_steps));
}

ShapeCanvasInput take_shape_canvas(const Frame& frame, const Bounds& area) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(to_imgui(area.min));
    ImGui::InvisibleButton("shape canvas", to_imgui(area.size()),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle |
                               ImGuiButtonFlags_MouseButtonRight);
    ShapeCanvasInput input{area.size(), frame.scale};
    if (!ImGui::IsMousePosValid() || !frame.shell.modals.empty()) return input;
    input.pixel = from_imgui(ImGui::GetMousePos()) - area.min;
    input.hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    input.pressed = ImGui::IsItemActivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    input.released = ImGui::IsItemDeactivated();
    input.clicked = input.released && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                    io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < px(4) * px(4);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) input.dragged = from_imgui(io.MouseDelta);
    if (input.hovered) {
        const Wheel wheel = wheel_of(frame);
        input.scrolled = wheel.shift;
        input.zoom_steps = wheel.zoom_steps;
    }
    return input;
}

void draw_readings(std::span<const editor::Reading> readings) {
    float widest = 0;
    for (const editor::Reading& reading : readings)
        widest = std::max(widest, std::min(px(110), ImGui::CalcTextSize(reading.label.c_str()).x));
    for (const editor::Reading& reading : readings) {
        const ImVec2 place = ImGui::GetCursorScreenPos();
        text_at(place, place.x + widest + px(8), reading.label, theme::text_dim);
        ImGui::SetCursorScreenPos({place.x + widest + px(14), place.y});
        wrapped_text(reading.value, reading.color);
    }
}

}  // namespace moonbeam::ui
