#pragma once

#include "editor/shapes/shape_words.hpp"
#include "editor/shell/camera.hpp"
#include "editor/shell/panels/frame.hpp"

namespace moonbeam::ui {

/// What the mouse did in this frame on a picture that a `Camera` shows.
struct ShapeCanvasInput {
    Vec2 size;
    double scale = 1;
    Vec2 pixel;
    bool hovered = false;
    bool pressed = false;  ///< With the left button.
    bool released = false;
    bool clicked = false;  ///< Released where it was pressed.
    Vec2 dragged;          ///< With any button, in pixels.
    Vec2 scrolled;
    double zoom_steps = 0;

    bool does_anything() const {
        return pressed || released || dragged != Vec2{} || scrolled != Vec2{} || zoom_steps != 0;
    }
    /// Resizes, scrolls and zooms. With `pans`, a drag moves the picture.
    void steer(editor::Camera& camera, bool pans) const;
};

/// Takes up `area`.
ShapeCanvasInput take_shape_canvas(const Frame& frame, const Bounds& area);

/// Rows of a label and a value, with the values lined up.
void draw_readings(std::span<const editor::Reading> readings);

}  // namespace moonbeam::ui
