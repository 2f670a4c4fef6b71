#include "app/shell/screen.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <utility>

#include "app/shell/gl_textures.hpp"
#include "app/shell/opengl.hpp"
#include "core/system/platform.hpp"
#include "editor/toolkit/glyphs.hpp"
#include "editor/toolkit/painter.hpp"
#include "editor/toolkit/style.hpp"

namespace moonbeam::shell {

Screen::Screen() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // Blinking would keep an idle window drawing.
    io.ConfigMacOSXBehaviors = false;       // Cmd arrives as Ctrl already.
    ImGui_ImplOpenGL3_Init(is_in_browser ? "#version 300 es" : "#version 330 core");
    provide_textures();
}

Screen::~Screen() {
    ui::textures().forget();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Screen::wake() {
    // ImGui takes a few frames to settle after a change.
    constexpr int frames_per_change = 3;
    frames_owed_ = frames_per_change;
}

bool Screen::advance(const Client& client, double now, const Viewport& viewport) {
    if (client.update(now, viewport.is_hidden)) wake();
    if (frames_owed_ == 0 && client.input.empty()) return false;
    run_frame(client, now, viewport);
    if (client.input.empty()) frames_owed_ = std::max(0, frames_owed_ - 1);
    return true;
}

void Screen::run_frame(const Client& client, double now, const Viewport& viewport) {
    ImGuiIO& io = ImGui::GetIO();
    const double scale = viewport.scale * client.ui_scale();
    if (ui::glyphs().take_news() || scale != scale_) {
        scale_ = scale;
        ui::apply_style(scale);
        fonts_.build(*io.Fonts, scale, ui::glyphs().wanted());
        // The first NewFrame makes the texture. Remaking the buffers too would leave 1.86 drawing nothing.
        if (std::exchange(has_texture_, true)) {
            ImGui_ImplOpenGL3_DestroyFontsTexture();
            ImGui_ImplOpenGL3_CreateFontsTexture();
        }
    }
    ui::textures().sweep();
    ImGui_ImplOpenGL3_NewFrame();
    io.DisplaySize = ui::to_imgui(viewport.pixels);
    // ImGui's clock waits for the queue, so that slow frames do not pull a double click apart.
    constexpr double shortest_step = 1e-5;
    const double clock = client.input.next_arrival().value_or(now);
    io.DeltaTime = static_cast<float>(std::max(shortest_step, clock - std::exchange(last_frame_, clock)));
    client.run_frame(scale);
}

void Screen::draw() {
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

double Screen::longest_rest(const Client& client) {
    constexpr double idle_rest = 0.25;
    return client.is_busy && client.is_busy() ? frame_time : idle_rest;
}

}  // namespace moonbeam::shell
