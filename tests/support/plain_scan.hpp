#pragma once

#include "core/collision/collider.hpp"

// Answers about shapes from their own points, by trying every corner against every edge. Nothing here cuts a
// shape into parts, or calls the collision library.
namespace moonbeam::test {

struct PlainShape {
    Polygon points;
    double radius = 0;
    bool closed = false;
    Polygon hole;

    PlainShape placed(const Transform& transform) const;
    PlainShape moved(Vec2 move) const { return placed({move}); }
};

inline PlainShape plain_shape(const Geometry& geometry) {
    return {geometry.points, geometry.radius, !geometry.chain && geometry.points.size() > 2};
}
inline PlainShape plain_shape(const Collider& shape) {
    return plain_shape(shape.geometry()).placed(shape.transform());
}

/// Minus the distance for shapes that are apart. Others overlap by at least this much.
double depth_at_least(const PlainShape& a, const PlainShape& b);
/// How far `point` is inside the shape, or minus how far outside.
double depth_of_point(const PlainShape& shape, Vec2 point);

/// How far `b` must move along `direction` until all of it is beyond all of `a`.
double overlap_along(const PlainShape& a, const PlainShape& b, Vec2 direction);
/// For convex shapes: the depth, or minus the distance.
double convex_depth(const PlainShape& a, const PlainShape& b);

/// If positive, `b` presses into `a` or passes through it as it moves by `travel`, and would still do so if
/// it were shifted by anything less than this.
double depth_on_the_way(const PlainShape& a, const PlainShape& b, Vec2 travel);

/// Whether the polygon has an area and does not meet itself. It is exact for small whole coordinates.
bool is_simple_polygon(Polygon points);

}  // namespace moonbeam::test
