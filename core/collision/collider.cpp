#include "core/collision/collider.hpp"

#include "core/collision/circles_and_boxes.hpp"

namespace moonbeam {
namespace {

Bounds bounds_of_part(const Convex& part) {
    return bounds_of(part.points).grown(part.radius);
}

}  // namespace

Collider Collider::circle(Vec2 centre, double radius) {
    Collider made;
    made.parts_ = {{centre}};
    made.radius_ = radius;
    made.bounds_ = bounds_of_part(made.part(0));
    return made;
}

tl::expected<Collider, PolygonFault> Collider::polygon(const Polygon& points) {
    if (const std::optional<PolygonFault> fault = polygon_fault(points)) return tl::make_unexpected(*fault);
    Collider made;
    made.parts_ = convex_parts(points);
    made.bounds_ = bounds_of(points);
    return made;
}

tl::expected<Collider, PolygonFault> Collider::of(const Outline& outline) {
    return outline.arc ? circle(outline.arc->centre, outline.arc->radius) : polygon(outline.points);
}

Collision collide(const Collider& a, const Collider& b) {
    Collision deepest{{-infinity}};
    for (std::size_t i = 0; i < a.part_count(); ++i) {
        const Bounds first = bounds_of_part(a.part(i));
        for (std::size_t j = 0; j < b.part_count(); ++j) {
            // Parts overlap no deeper than their boxes do.
            if (separation(first, bounds_of_part(b.part(j))).depth <= deepest.depth) continue;
            const Separation found = separation(a.part(i), b.part(j));
            if (found.depth > deepest.depth) deepest = {found, i, j};
        }
    }
    return deepest;
}

}  // namespace moonbeam
