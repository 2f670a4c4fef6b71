#pragma once

#include <memory>
#include <tl/expected.hpp>

#include "core/collision/index/box_tree.hpp"
#include "core/collision/polygon.hpp"
#include "core/collision/separating_axes.hpp"
#include "core/geometry/angle.hpp"

namespace moonbeam {

/// A shape as it is described: `points` grown by `radius`. One point makes a circle, two a segment or a
/// capsule, and more a polygon of either winding, or with `chain` an open chain.
struct Geometry {
    Polygon points;
    double radius = 0;
    bool chain = false;

    bool operator==(const Geometry&) const = default;
};

/// A turn about (0, 0), and then a move.
struct Transform {
    Vec2 position;
    double angle = 0;  ///< Degrees from +x towards +y.

    bool operator==(const Transform&) const = default;

    Vec2 apply(Vec2 point) const { return position + rotated(point, direction_of(angle)); }
};

/// The angle is not wrapped, so a way from 0 to 720 turns twice.
inline Transform part_way(const Transform& from, const Transform& to, double fraction) {
    return {lerp(from.position, to.position, fraction), from.angle + (to.angle - from.angle) * fraction};
}

/// Any valid shape, cut into convex parts and placed by a transform. Every query takes one. Copies share the
/// cut, so placing a shape again costs only its points.
class Collider {
public:
    static tl::expected<Collider, PolygonFault> make(Geometry geometry, const Transform& transform = {});
    static tl::expected<Collider, PolygonFault> polygon(const Polygon& points);
    /// `outline` is closed. This is the only way to a shape with holes, which `geometry` leaves out.
    static tl::expected<Collider, PolygonFault> of(const Outline& outline);
    // These two trust their numbers. `make` checks them.
    static Collider circle(Vec2 centre, double radius);
    static Collider capsule(Vec2 from, Vec2 to, double radius);

    /// `transform` is finite, and replaces the present one.
    void place(const Transform& transform);
    Collider placed(const Transform& transform) const;
    /// The same shape with `margin` more radius.
    Collider grown(double margin) const;

    /// As it was described, before it was placed or grown.
    const Geometry& geometry() const { return cut_->geometry; }
    const Transform& transform() const { return transform_; }
    double radius() const { return radius_; }
    /// The placed points, without the radius. It is closed for a polygon.
    const Outline& core() const { return placed_->core; }
    const Bounds& bounds() const { return bounds_; }

    /// A chain's parts are its edges, in order.
    std::size_t part_count() const { return cut_ ? cut_->parts.size() : 0; }
    Convex part(std::size_t index) const;
    /// Calls `visit(index)` for each part that may reach into `box`.
    template <class Visit>
    void for_each_part_near(const Bounds& box, const Visit& visit) const {
        if (!bounds_.overlaps(box)) return;
        if (part_count() == 1) return visit(std::size_t{0});
        cut_->tree.for_each_overlapping(unplaced(box), visit);
    }

private:
    struct Cut {
        struct Run {
            std::size_t first = 0;
            std::size_t count = 0;
        };
        Geometry geometry;
        Polygon corners;  ///< Without repeats.
        HoleRings holes;
        Polygon part_corners;  ///< Only for a concave polygon. The parts of any other are runs of `corners`.
        std::vector<Run> parts;
        BoxTree tree;
    };

    struct Placed {
        Outline core;
        Polygon part_corners;
        Bounds bounds;  ///< Without the radius.
    };

    static Collider cut_up(Geometry geometry, const Transform& transform, const HoleRings& holes = {});
    Bounds unplaced(const Bounds& box) const;

    std::shared_ptr<const Cut> cut_;
    Transform transform_;
    Vec2 turn_{1, 0};
    double radius_ = 0;
    /// Shared until a copy is placed elsewhere, so that a copy of a long chain costs nothing.
    std::shared_ptr<Placed> placed_ = std::make_shared<Placed>();
    Bounds bounds_;
};

/// How two shapes lie to each other.
struct Collision : Separation {
    // The parts that overlap most, or are nearest to it.
    std::size_t first_part = 0;
    std::size_t second_part = 0;
    // On the two surfaces: the closest points, or for an overlap those that meet when the shapes are parted.
    Vec2 on_first;
    Vec2 on_second;
    /// False if concave shapes were too tangled to search in full. The move parts them all the same.
    bool shortest = true;
};

/// For an overlap, the shortest move that parts the whole shapes, concave ones too. For shapes that are
/// apart, minus the true distance. Whether convex shapes without a radius overlap, touch or are apart is
/// exact.
Collision collide(const Collider& a, const Collider& b);

/// The same for the deepest pair of parts. It is quicker, and has the same sign, but its move may leave
/// other parts overlapping.
Collision collide_parts(const Collider& a, const Collider& b);

/// 0 for shapes that touch or overlap.
inline double distance(const Collider& a, const Collider& b) {
    return std::max(0.0, -collide_parts(a, b).depth);
}

}  // namespace moonbeam
