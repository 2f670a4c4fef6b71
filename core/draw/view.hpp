#pragma once

#include "core/geometry/bounds.hpp"

namespace moonbeam {

/// Which part of a level a picture shows.
struct View {
    Vec2 size{960, 540};  ///< Of the picture, in pixels.
    Vec2 centre{480, 270};
    double zoom = 1;      ///< Pixels per level unit.
    double ui_scale = 1;  ///< Pixels per point: handles and labels are sized in points, whatever the zoom.

    Vec2 to_pixels(Vec2 point) const { return (point - centre) * zoom + size / 2; }
    Vec2 to_level(Vec2 pixel) const { return (pixel - size / 2) / zoom + centre; }
    Bounds visible() const { return {to_level({}), to_level(size)}; }

    /// The length in level units that looks `count` points long.
    double points(double count) const { return count * ui_scale / zoom; }

    void fit(const Bounds& area, double margin_points) {
        const double margin = std::min(2 * margin_points * ui_scale, std::min(size.x, size.y) / 2);
        centre = area.centre();
        zoom = clamped_zoom(std::min((size.x - margin) / area.size().x, (size.y - margin) / area.size().y));
    }

    /// From a whole level of the largest size down to seeing the touch distance.
    static double clamped_zoom(double zoom) { return std::clamp(zoom, 1e-4, 1e7); }
};

}  // namespace moonbeam
