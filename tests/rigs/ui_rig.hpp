#pragma once

#include "editor/window/editor_ui.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {

/// The editor with its real ImGui interface, but no window and no OpenGL. Input is in pixels.
struct UiRig : EditorRig {
    explicit UiRig(const Level& level = {}, double screen_scale = 1);
    UiRig(const UiRig&) = delete;
    UiRig& operator=(const UiRig&) = delete;
    ~UiRig();

    void frame();
    /// Sends an event and runs frames until it has had its effect.
    void send(const ui::InputEvent& event);
    void press_key(std::string_view chord);
    void type(std::string_view text);
    void click_pixel(Vec2 pixel);
    void drag_pixels(Vec2 from, Vec2 to, int button = 0);

    ui::Layout layout() const;
    Vec2 pixel_of(Vec2 point) const {
        return layout().canvas.min + tab().canvas.camera.view.to_pixels(point);
    }
    /// The left part of the control in the inspector's nth row, counting from 0.
    Vec2 inspector_row(int row) const;

    double scale;
    ui::EditorUi interface {
        whole
    };
};

}  // namespace moonbeam::test
