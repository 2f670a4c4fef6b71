#pragma once

#include "core/collision/collider.hpp"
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

/// A ray hits a closed shape where it goes in: grazing a corner, running along an edge and leaving from the
/// surface are misses. It hits an open one where it crosses or meets an end.
inline std::optional<CastHit> cast_ray(Vec2 from, Vec2 travel, const Outline& shape) {
    return cast_circle({from, 0}, travel, shape);
}

/// For a start inside, `point` and `normal` are those of `collide`.
std::optional<CastHit> cast_circle(const Circle& mover, Vec2 travel, const Collider& shape);
inline std::optional<CastHit> cast_ray(Vec2 from, Vec2 travel, const Collider& shape) {
    return cast_circle({from, 0}, travel, shape);
}

}  // namespace moonbeam
