#pragma once

#include <string_view>

#include "core/geometry/outline.hpp"

namespace moonbeam {

// Polygons of either winding. Every decision is by exact orientation, so any scale will do.

using Polygon = std::vector<Vec2>;

/// Checking and cutting up a concave polygon takes quadratic time or more, so longer ones are refused.
inline constexpr std::size_t max_concave_points = 2000;

enum class Side : std::uint8_t { inside, on_border, outside };
Side side_of_polygon(std::span<const Vec2> polygon, Vec2 point);
/// The same for all the rings of a closed outline.
Side side_of_rings(const Outline& outline, Vec2 point);

/// Without repeated points and without corners that go straight on.
Polygon simplified(std::span<const Vec2> polygon);
bool is_convex(std::span<const Vec2> polygon);
/// Clockwise on screen.
Polygon convex_hull(std::span<const Vec2> points);

/// Why a shape has no clear inside.
struct PolygonFault {
    enum class Cause : std::uint8_t {
        no_area,
        crosses_itself,
        touches_itself,
        too_many_points,
        not_finite,
        negative_radius,
        bad_hole
    };
    Cause cause = Cause::no_area;
    Vec2 where;
};
std::string_view describe(PolygonFault::Cause cause);
std::optional<PolygonFault> polygon_fault(std::span<const Vec2> polygon);
/// Only the check for NaN and infinity.
std::optional<PolygonFault> number_fault(std::span<const Vec2> points);

/// Convex polygons that tile one with no fault: ear clipping, then Hertel and Mehlhorn's merging.
std::vector<Polygon> convex_parts(std::span<const Vec2> polygon);

}  // namespace moonbeam
