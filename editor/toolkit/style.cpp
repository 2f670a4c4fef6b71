#include "editor/toolkit/style.hpp"

namespace moonbeam::ui {

void apply_style(double scale) {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.CellPadding = {6, 2};
    style.ScrollbarSize = 11;
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
    style.PopupRounding = 6;
    style.ScaleAllSizes(static_cast<float>(scale));

    const auto paint = [&style](Rgba color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(color));
    };
    paint(theme::text, {ImGuiCol_Text});
    paint(theme::text_dim, {ImGuiCol_TextDisabled});
    paint(bar_color, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
    paint(panel_color, {ImGuiCol_TableHeaderBg});
    paint(rgb(0x1B2134), {ImGuiCol_PopupBg});
    paint({0, 0, 0, 0}, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
    paint(control_color,
          {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive});
    paint(rgb(0x303A59), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                          ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    paint(chosen_color, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive});
    paint(rgb(0x2A324B),
          {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    paint(theme::accent,
          {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(theme::accent.faded(0.35), {ImGuiCol_TextSelectedBg});
    paint(theme::text.faded(0.025), {ImGuiCol_TableRowBgAlt});
    paint(theme::surround.faded(0.6), {ImGuiCol_ModalWindowDimBg});
    ImGui::GetStyle() = style;
}

}  // namespace moonbeam::ui
