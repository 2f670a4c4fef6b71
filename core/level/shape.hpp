#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/geometry/vec2.hpp"
#include "core/level/field.hpp"

// A shape's first field is always written, and its key tells the file reader which shape it is.
namespace moonbeam {

/// A place without a body.
struct PointShape {
    static constexpr auto fields() { return std::tuple{}; }
    bool operator==(const PointShape&) const = default;
};

/// Centred, running along +x at angle 0.
struct SegmentShape {
    double length = 80;

    static constexpr auto fields() {
        return std::tuple{field(&SegmentShape::length, "length", "Length", "From end to end", any_size)};
    }
    bool operator==(const SegmentShape&) const = default;
};

/// Centred.
struct BoxShape {
    Vec2 size{60, 60};

    static constexpr auto fields() {
        return std::tuple{field(&BoxShape::size, "size", "Size", "Width and height", any_size)};
    }
    bool operator==(const BoxShape&) const = default;
};

/// A solid circle, or with `arc` a thin arc that is centred on the object's angle.
struct CircleShape {
    double radius = 40;
    std::optional<double> arc;

    static constexpr auto fields() {
        return std::tuple{field(&CircleShape::radius, "radius", "Radius", "From the position", any_size),
                          field(&CircleShape::arc, "arc", "Arc (°)",
                                "Only this much of the circle; its hollow side is its front", {0, 360})};
    }
    bool operator==(const CircleShape&) const = default;
};

using Holes = std::vector<std::vector<Vec2>>;
inline constexpr std::size_t fewest_points_of_a_polygon = 3;

/// A polyline or polygon, relative to the object's position.
struct PathShape {
    std::vector<Vec2> points;
    bool closed = false;
    /// Polygons of either winding that are left out of it. They count only while it is closed.
    Holes holes;

    static constexpr auto fields() {
        return std::tuple{
            field(&PathShape::points, "points", "Points", "Relative to the position"),
            field(&PathShape::closed, "closed", "Closed", "Join the last point to the first"),
            later_field(&PathShape::holes, "holes", "Holes",
                        "Polygons that are left out of a closed shape, relative to the position")};
    }
    std::size_t fewest_points() const { return closed ? fewest_points_of_a_polygon : 2; }
    /// With those of its holes.
    std::size_t point_count() const {
        std::size_t count = points.size();
        for (const std::vector<Vec2>& hole : holes) count += hole.size();
        return count;
    }
    /// Calls `change` with `points` and with each hole.
    template <class Change>
    void change_rings(const Change& change) {
        change(points);
        for (std::vector<Vec2>& hole : holes) change(hole);
    }
    bool operator==(const PathShape&) const = default;
};

/// Later versions may add shapes.
using Shape = std::variant<PointShape, SegmentShape, BoxShape, CircleShape, PathShape>;

}  // namespace moonbeam
