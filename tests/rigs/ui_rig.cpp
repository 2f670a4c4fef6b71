#include "tests/rigs/ui_rig.hpp"

#include "core/io/text.hpp"

namespace moonbeam::test {

UiRig::UiRig(const Level& level, double screen_scale) : EditorRig(level), scale(screen_scale) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.DisplaySize = ui::to_imgui(shell.settings.window_size * scale);
    ImFontConfig font;
    font.SizePixels = ui::body_font_size * static_cast<float>(scale);
    io.Fonts->AddFontDefault(&font);
    io.Fonts->Build();
    ui::apply_style(scale);
    send(ui::MouseMoved{});
}

UiRig::~UiRig() {
    ImGui::DestroyContext();
}

void UiRig::frame() {
    interface.run_frame(scale);
}

void UiRig::send(const ui::InputEvent& event) {
    interface.input().push(event);
    while (!interface.input().empty()) frame();
    frame();
}

void UiRig::press_key(std::string_view chord) {
    send(ui::KeyChanged{chord_named(chord), true});
    send(ui::KeyChanged{{chord_named(chord).key, {}}, false});
}

void UiRig::type(std::string_view text) {
    while (!text.empty()) send(ui::CharacterTyped{take_character(text).value_or(0)});
}

void UiRig::click_pixel(Vec2 pixel) {
    drag_pixels(pixel, pixel);
}

void UiRig::drag_pixels(Vec2 from, Vec2 to, int button) {
    send(ui::MouseMoved{from});
    send(ui::ButtonChanged{button, true, {}});
    send(ui::MouseMoved{to});
    send(ui::ButtonChanged{button, false, {}});
}

ui::Layout UiRig::layout() const {
    const editor::Tab* shown = editor.tab() != nullptr ? &tab() : nullptr;
    return ui::lay_out_level(ui::lay_out_window(shell.settings.window_size * scale, scale), scale,
                             shell.settings, shown != nullptr && shown->playtest,
                             shown != nullptr && shown->has_timeline(),
                             shown != nullptr ? shown->canvas.step_lanes() : std::nullopt);
}

Vec2 UiRig::inspector_row(int row) const {
    return layout().right.min + Vec2{140, 41 + 29.0 * row} * scale;
}

}  // namespace moonbeam::test
