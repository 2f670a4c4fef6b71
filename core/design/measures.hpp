#pragma once

#include "core/level/level.hpp"

// Lengths in this folder are given for a level of the usual size, and multiplied by `scale_of`.
namespace moonbeam {

inline double scale_of(const LevelHeader& level) {
    return length(level.size) / length(LevelHeader{}.size);
}

/// To whole units, as a designer would type it. A small level needs more digits.
inline double neat(double value, double scale) {
    const double per_unit = scale >= 0.5 ? 1 : scale >= 0.05 ? 10 : 1000;
    return std::round(value * per_unit) / per_unit;
}
inline Vec2 neat(Vec2 point, double scale) {
    return {neat(point.x, scale), neat(point.y, scale)};
}

/// Makes the object this polygon, which is in level coordinates.
inline void give_polygon(Object& object, Outline polygon, double scale) {
    object.position = neat(bounds_of(polygon).centre(), scale);
    object.angle = 0;
    polygon.change_corners([&](Vec2 corner) { return tidy(corner - object.position); });
    object.shape = path_along(polygon);
}

inline Outline circle_outline(Vec2 centre, double radius) {
    return outline_of({{}, Wall{}, CircleShape{radius}, centre});
}

/// The column and the row of the cell that holds the point. Cells have their centres on multiples of `cell`.
inline Vec2 cell_of(Vec2 point, double cell) {
    return {std::round(point.x / cell), std::round(point.y / cell)};
}

inline bool crosses(const Outline& outline, const Segment& line) {
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        if (intersect(outline.edge(i), line).point) return true;
    }
    return false;
}

/// The least distance between two outlines, or 0 if they meet or one holds the other.
inline double gap_between(const Outline& one, const Outline& other) {
    if (encloses(one, other.points.front()) || encloses(other, one.points.front())) return 0;
    for (std::size_t i = 0; i < one.edge_count(); ++i) {
        if (crosses(other, one.edge(i))) return 0;
    }
    double least = infinity;
    for (std::size_t i = 0; i < one.corner_count(); ++i)
        least = std::min(least, distance(other, one.corner(i)));
    for (std::size_t i = 0; i < other.corner_count(); ++i)
        least = std::min(least, distance(one, other.corner(i)));
    return least;
}

inline bool is_water(const Object& object) {
    return object.is<Mirror>() && object.as<Mirror>()->water;
}

/// A solid wall that stands on the level's lower edge.
inline bool is_ground(const Object& object, const LevelHeader& level) {
    return object.is_fixed_wall() && outline_of(object).closed &&
           bounds_of(object).max.y >= level.size.y - touch_distance;
}

/// Whether a wall is right under the object.
inline bool stands_on_something(const Level& level, const Object& object) {
    const Bounds bounds = bounds_of(object);
    // With less than its middle held up, it would look as if it must fall.
    const Vec2 middle{bounds.centre().x, bounds.max.y};
    const Outline base{{middle, middle + Vec2{0, scale_of(level)}}};
    return std::ranges::any_of(level.objects, [&](const Object& other) {
        return other.is_fixed_wall() && gap_between(base, outline_of(other)) <= scale_of(level);
    });
}

}  // namespace moonbeam
