#pragma once

#include "core/collision/contact.hpp"
#include "core/geometry/outline.hpp"

namespace moonbeam {

struct CastHit {
    double fraction = 0;  ///< Of the travel.
    Vec2 point;           ///< On the shape.
    Vec2 normal;          ///< Facing the caster.
    /// It starts inside a closed shape, or a circle starts across the outline. Then `fraction` is 0, `point`
    /// is the nearest point of the outline, and `normal` is the way out.
    bool starts_inside = false;
};

/// Moves a circle by `travel` against a segment, a chain, a polygon, a circle or an arc.
std::optional<CastHit> cast_circle(const Circle& mover, Vec2 travel, const Outline& shape);
/// The same, appending to `steps` what each edge answered.
std::optional<CastHit> cast_circle(const Circle& mover, Vec2 travel, const Outline& shape,
                                   std::vector<std::optional<CastHit>>& steps);

/// Touching an end is a hit, and running along an edge is not.
inline std::optional<CastHit> cast_ray(Vec2 from, Vec2 travel, const Outline& shape) {
    return cast_circle({from, 0}, travel, shape);
}

}  // namespace moonbeam
