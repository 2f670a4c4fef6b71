#pragma once

#include "core/collision/collider.hpp"
#include "core/draw/sketch.hpp"
#include "core/draw/theme.hpp"
#include "editor/shell/camera.hpp"

namespace moonbeam::editor {

inline constexpr Rgba first_color = theme::accent;
inline constexpr Rgba second_color = theme::gate;
/// Whose answer an arrow or a number is.
inline constexpr Rgba their_color = theme::guide;
inline constexpr Rgba our_color = theme::player;

struct ShapeStyle {
    Rgba color = theme::text;
    double fill = 0.2;   ///< The opacity of the inside.
    double width = 1.4;  ///< Of the outline, in points.
};

/// Draws things that are given in a game's own coordinates. Widths and the lengths of arrows are in points.
class ShapeSketch {
public:
    ShapeSketch(DisplayList& list, const Camera& camera)
        : camera_(camera), pixels_(list, camera.pixel_view()) {}

    const Camera& camera() const { return camera_; }
    Sketch& pixels() { return pixels_; }

    /// The sky and a grid. `legend` goes over everything else.
    void backdrop();
    /// A scale bar, and which way the axes run.
    void legend();

    void shape(const Collider& shape, const ShapeStyle& style);
    void convex(const Convex& shape, const ShapeStyle& style);
    void outline(const Outline& outline, const ShapeStyle& style);
    void line(Vec2 from, Vec2 to, Rgba color, double width = 1.4);
    void dashed(Vec2 from, Vec2 to, Rgba color);
    void dot(Vec2 at, Rgba color, double radius = 3);
    void ring(Vec2 at, Rgba color);
    void arrow(Vec2 from, Vec2 direction, double size, Rgba color, std::string_view name = {});
    /// `offset` is in points, on the screen. A label makes way for those before it.
    void label(Vec2 at, std::string_view words, Rgba color, Vec2 offset = {});
    /// In what shows of the shape, or above one that is too small to hold its name.
    void name(const Collider& shape, std::string_view words, Rgba color);

    /// The line between the closest points, or the shortest way out, with its length.
    void measure(const Collision& collision);

private:
    double grid_step() const;
    void paint(const Outline& in_pixels, const ShapeStyle& style);

    const Camera& camera_;
    Sketch pixels_;
    std::vector<Bounds> labels_;  ///< In pixels.
};

/// Its points in their places, for a shape that is too faulty to be a collider.
Outline bare_outline(const Geometry& geometry, const Transform& transform);

/// The middle of where two shapes press on each other, or are nearest.
Vec2 meeting_place(const Collider& a, const Collider& b, const Collision& collision);

/// Whether a click at `place` is meant for the shape.
bool is_under(const Collider& shape, Vec2 place, const Camera& camera);

}  // namespace moonbeam::editor
