#pragma once

#include <array>
#include <optional>

#include "core/geometry/segment.hpp"

namespace moonbeam {

/// A part of a circle, or all of it. It runs clockwise on screen from its start to its end.
struct Arc {
    Vec2 centre;
    double radius = 0;
    double middle_degrees = 0;
    double sweep_degrees = 360;
    Vec2 middle{1, 0};       ///< The direction of `middle_degrees`.
    Vec2 half_sweep{-1, 0};  ///< The direction of half of `sweep_degrees`.

    bool whole() const { return sweep_degrees >= 360; }
    Vec2 start() const;
    Vec2 end() const;
    /// `fraction` runs from 0 at the start to 1 at the end.
    Vec2 at(double fraction) const;
    /// Whether the line from the centre to `point` goes through the arc.
    bool spans(Vec2 point) const;
};

Arc make_arc(Vec2 centre, double radius, double middle_degrees, double sweep_degrees);

Vec2 nearest_point(const Arc& arc, Vec2 point);
Bounds bounds_of(const Arc& arc);

/// Where a line meets the arc's whole circle, nearest first along `line.direction`. A line that only touches
/// the circle gives the same point twice.
std::optional<std::array<Vec2, 2>> meet_circle(const Arc& arc, const Ray& line);

}  // namespace moonbeam
