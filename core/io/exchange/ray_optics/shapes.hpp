#pragma once

#include "core/level/object.hpp"

// The shapes of Ray Optics Simulation. Each function gives an object that lacks only its kind and its id.
namespace moonbeam {

/// How many straight pieces stand for a curve. It is odd, so that a beam along the axis of a lens meets the
/// middle of a piece: at a joint it would stop.
inline constexpr int curve_pieces = 101;

/// A point of a glass's path: a corner, or a point on the arc between its two neighbours.
struct PathMark {
    Vec2 point;
    bool on_arc = false;
};

Object straight_shape(const Segment& span);
/// With its position in the middle of the points.
Object path_shape(std::vector<Vec2> points, bool closed);

/// Nothing if it is so nearly straight that a level cannot hold its centre or tell it from a line.
std::optional<Object> arc_shape(const Segment& ends, Vec2 on_arc);
/// Its vertex lies midway between the ends, as far from their line as `apex`. Nothing if it is straight.
std::optional<Object> parabola_shape(const Segment& ends, Vec2 apex);
Object glass_shape(std::span<const PathMark> marks);

/// A lens across `span`. A radius is positive if its centre lies to the left of the span, and infinite for a
/// flat face; the first face is the one on the right. Empty if a radius is too small for the span.
std::vector<PathMark> lens_marks(const Segment& span, double thickness, double first_radius,
                                 double second_radius);

/// The part of `area` to the right of the line through `border`.
Object half_plane_shape(const Segment& border, const Bounds& area);

inline constexpr std::size_t max_multiplied_glass = 2000;

/// In Ray Optics Simulation the indices of overlapping glass multiply; in a level the smallest piece counts.
/// This gives the same light by the second rule. It returns `glass` in the same order, each piece with the
/// product of all that hold it, and then a further piece for each place where two or more cross. Nothing if
/// that takes more than `max_multiplied_glass` pieces, or too much work.
std::optional<std::vector<Object>> with_indices_multiplied(std::vector<Object> glass);

}  // namespace moonbeam
