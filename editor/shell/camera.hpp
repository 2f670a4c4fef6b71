#pragma once

#include <optional>
#include <string>

#include "core/draw/view.hpp"

namespace moonbeam::editor {

/// Which part of another game's world a picture shows. Unlike a level's `View`, y may run up, and it zooms in
/// until the coordinates run out of digits.
class ShapeCamera {
public:
    bool y_up = false;

    /// In pixels. It keeps showing an area that it was asked to, until it is moved.
    void resize(Vec2 size, double ui_scale);
    void show(const Bounds& area);
    /// Shows a length of `size` about `place`, large enough to read.
    void close_in(Vec2 place, double size);
    void pan(Vec2 pixels);
    void shift(Vec2 by) { pan(-to_screen(by) * zoom_); }
    /// Keeps what is under `pixel` in place.
    void zoom_at(Vec2 pixel, double factor);

    /// Pixels for each unit.
    double zoom() const { return zoom_; }
    Vec2 to_screen(Vec2 direction) const { return {direction.x, y_up ? -direction.y : direction.y}; }
    Vec2 to_pixels(Vec2 point) const { return to_screen(point - centre_) * zoom_ + size_ / 2; }
    Vec2 to_world(Vec2 pixel) const { return to_screen(pixel - size_ / 2) / zoom_ + centre_; }
    Bounds visible() const { return bounds_of(to_world({}), to_world(size_)); }
    /// The length in the world that looks `count` points long.
    double points(double count) const { return count * ui_scale_ / zoom_; }
    /// For a sketch that is drawn in pixels.
    View pixel_view() const { return {size_, size_ / 2, 1, ui_scale_}; }

    /// With as many digits as the zoom tells apart.
    std::string place_text(Vec2 point) const;

private:
    void set_zoom(double zoom);

    Vec2 size_{800, 600};
    double ui_scale_ = 1;
    Vec2 centre_;
    double zoom_ = 1;
    std::optional<Bounds> shown_;
    double extent_ = 1;  ///< The largest coordinate of what it was last asked to show.
};

}  // namespace moonbeam::editor
