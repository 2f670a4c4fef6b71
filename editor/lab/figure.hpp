#pragma once

#include "core/collision/collider.hpp"
#include "core/draw/sketch.hpp"

namespace moonbeam::editor {

/// A shape in a Lab scene that can be dragged whole or by its points.
struct Figure {
    /// A circle's points are its centre and a point on its rim, and a box's are opposite corners.
    enum class Form : std::uint8_t { segment, circle, box, polygon };

    Form form = Form::segment;
    Polygon points;

    Segment segment() const { return {points[0], points[1]}; }
    Circle circle() const { return {points[0], distance(points[0], points[1])}; }
    Bounds box() const { return bounds_of(points[0], points[1]); }
    Outline outline() const;
};

inline Figure segment_figure(Vec2 a, Vec2 b) {
    return {Figure::Form::segment, {a, b}};
}
inline Figure circle_figure(Vec2 centre, double radius) {
    return {Figure::Form::circle, {centre, centre + Vec2{radius, 0}}};
}
inline Figure box_figure(Vec2 a, Vec2 b) {
    return {Figure::Form::box, {a, b}};
}
inline Figure polygon_figure(Polygon points) {
    return {Figure::Form::polygon, std::move(points)};
}

void draw_figure(Sketch& sketch, const Outline& outline, Rgba color);

}  // namespace moonbeam::editor
