#pragma once

#include <optional>
#include <string>

#include "core/draw/view.hpp"

namespace moonbeam::editor {

/// Where the designer looks: at a level, or at another game's world, whose y may run up.
class Camera {
public:
    /// For another game's world, which is looked at from its origin.
    static Camera at_origin();

    /// In pixels. It keeps showing an area that it was asked to, until it is moved.
    void resize(Vec2 size, double ui_scale);
    /// From then on it zooms in until that area's coordinates run out of digits.
    void show(const Bounds& area);
    /// Shows a length of `size` about `place`, large enough to read.
    void close_in(Vec2 place, double size);
    void pan(Vec2 pixels);
    void look_at(Vec2 place);
    /// Keeps what is under `pixel` in place.
    void zoom_at(Vec2 pixel, double factor);

    Vec2 to_screen(Vec2 direction) const { return {direction.x, y_up ? -direction.y : direction.y}; }
    Vec2 to_pixels(Vec2 point) const { return to_screen(point - view.centre) * view.zoom + view.size / 2; }
    Vec2 to_world(Vec2 pixel) const { return to_screen(pixel - view.size / 2) / view.zoom + view.centre; }
    Bounds visible() const { return bounds_of(to_world({}), to_world(view.size)); }
    /// For a sketch that is drawn in pixels.
    View pixel_view() const { return {view.size, view.size / 2, 1, view.ui_scale}; }
    /// With as many digits as the zoom tells apart.
    std::string place_text(Vec2 point) const;

    View view;  ///< It knows nothing of `y_up`.
    bool y_up = false;
    bool is_steered = false;  ///< Until the designer pans or zooms, the picture is fitted to the window.

private:
    void set_zoom(double zoom);

    std::optional<Bounds> shown_;
    std::optional<double> extent_;  ///< The largest coordinate of what it was last asked to show.
};

}  // namespace moonbeam::editor
