#pragma once

#include <cstddef>
#include <vector>

#include "core/geometry/arc.hpp"

namespace moonbeam {

/// The corners of an outline's holes, one hole after another.
struct HoleRings {
    std::vector<Vec2> corners;
    std::vector<std::size_t> ends;  ///< Where in `corners` each hole ends.
};

/// A polyline or, when closed, a polygon of either winding, which may have holes. Ring 0 is `points`, and
/// ring 1 is the first hole. Corners and edges are numbered through all of the rings, and an edge starts at
/// the corner of its number. Holes run against `points`, so the inside is on the same side of every edge.
struct Outline {
    std::vector<Vec2> points;  ///< Without the holes.
    bool closed = false;
    /// The exact shape of a round outline, which `points` then only approximate.
    std::optional<Arc> arc;
    HoleRings holes;

    bool has_holes() const { return !holes.ends.empty(); }
    std::size_t ring_count() const { return 1 + holes.ends.size(); }
    std::span<const Vec2> ring(std::size_t number) const;
    std::size_t first_corner_of(std::size_t ring) const;
    std::size_t ring_of(std::size_t corner) const;

    std::size_t corner_count() const { return points.size() + holes.corners.size(); }
    Vec2 corner(std::size_t index) const {
        return index < points.size() ? points[index] : holes.corners[index - points.size()];
    }
    // A corner's neighbours in its ring, going round the ends.
    std::size_t before(std::size_t corner) const;
    std::size_t after(std::size_t corner) const;

    std::size_t edge_count() const {
        if (points.size() < 2) return 0;
        return closed ? corner_count() : points.size() - 1;
    }
    Segment edge(std::size_t index) const {
        if (index >= points.size()) return {corner(index), corner(after(index))};
        return {points[index], points[index + 1 == points.size() ? 0 : index + 1]};
    }

    /// Replaces each corner by `change(corner)`.
    template <class Change>
    void change_corners(const Change& change) {
        for (Vec2& point : points) point = change(point);
        for (Vec2& point : holes.corners) point = change(point);
    }
};

/// Gives a closed outline these holes, which may run either way round.
void set_holes(Outline& outline, std::span<const std::vector<Vec2>> holes);
std::vector<std::vector<Vec2>> holes_of(const Outline& outline);

inline Outline box_outline(const Bounds& box) {
    const std::array<Vec2, 4> corners = box.corners();
    return {{corners.begin(), corners.end()}, true};
}

inline Bounds bounds_of(const Outline& outline) {
    if (outline.arc) return bounds_of(*outline.arc);
    Bounds bounds = bounds_of(outline.points);
    bounds.add(bounds_of(outline.holes.corners));
    return bounds;
}

/// Positive when the points run clockwise on screen.
double signed_area(std::span<const Vec2> polygon);
/// Within its points, less its holes.
double area_of(const Outline& outline);

/// The length of all of its edges.
double perimeter_of(const Outline& outline);
/// How far along its edges the outline first touches `point`, if it does.
std::optional<double> distance_along(const Outline& outline, Vec2 point);
/// How far the furthest of `points` is from `centre`.
double reach_from(Vec2 centre, std::span<const Vec2> points);

/// The point of the outline itself, not of the area in it, that is nearest to `point`.
Vec2 nearest_point(const Outline& outline, Vec2 point);

inline double distance(const Outline& outline, Vec2 point) {
    return distance(nearest_point(outline, point), point);
}

/// Whether `point` is inside a closed outline, by the even-odd rule, and does not touch it. What is in a hole
/// is outside.
bool encloses(const Outline& outline, Vec2 point);

}  // namespace moonbeam
