#pragma once

#include <cstdint>
#include <vector>

#include "core/level/object.hpp"

namespace moonbeam {

/// One straight or round piece of an object, as the tracer sees it. The front of a straight one is on the
/// left going from `a` to `b`.
struct Surface {
    Segment segment;  ///< For a round surface, its two ends.
    /// The direction of twice its angle, so that 2β − α needs no trigonometry and is exact at 45 degrees.
    Vec2 doubled;
    ObjectIndex object = 0;
    Material front = Material::wall;
    Material back = Material::wall;
    bool front_is_hollow = false;
    std::optional<Arc> arc;

    Vec2 nearest_point(Vec2 point) const {
        return arc ? moonbeam::nearest_point(*arc, point) : moonbeam::nearest_point(segment, point);
    }
    bool touches(Vec2 point) const { return moonbeam::touches(nearest_point(point), point); }
    /// A quick test that errs towards true: whether `point` is near the line or the circle that this lies on.
    bool is_near_course(Vec2 point) const {
        constexpr double near = 100 * touch_distance;
        if (arc) {
            const Vec2 spoke = point - arc->centre;
            return std::abs(dot(spoke, spoke) - arc->radius * arc->radius) <= near * (2 * arc->radius + 1);
        }
        const Vec2 along = segment.b - segment.a;
        return std::abs(cross(along, point - segment.a)) <= near * (std::abs(along.x) + std::abs(along.y));
    }

    // `point` is on the surface.
    Vec2 front_normal(Vec2 point) const;
    bool faces(Vec2 direction, Vec2 point) const;
    Material material_met(Vec2 direction, Vec2 point) const { return faces(direction, point) ? front : back; }
    /// On the side that a beam comes from.
    Vec2 normal_met(Vec2 direction, Vec2 point) const {
        return front_normal(point) * (faces(direction, point) ? 1 : -1);
    }
    Vec2 reflect(Vec2 direction, Vec2 point) const;
};

/// Appends the surfaces of an object. What light ignores, pieces in the tray and edges of no length have
/// none. `outline` is room to work in.
void add_surfaces(const Object& object, ObjectIndex index, std::vector<Surface>& surfaces, Outline& outline);

}  // namespace moonbeam
