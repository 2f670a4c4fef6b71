#pragma once

#include "core/collision/contact.hpp"
#include "core/geometry/bounds.hpp"

namespace moonbeam {

// Boxes are axis-aligned. There is no tolerance here, so any scale will do.

/// Circles with the same centre part along +x.
inline Separation separation(const Circle& a, const Circle& b) {
    const double between = distance(a.centre, b.centre);
    return {a.radius + b.radius - between, between > 0 ? (b.centre - a.centre) / between : Vec2{1, 0}};
}

/// The shortest move of `b` along one axis, `&Vec2::x` or `&Vec2::y`, that clears `a`.
Separation separation_along(const Bounds& a, const Bounds& b, double Vec2::*axis);
Separation separation(const Bounds& a, const Bounds& b);
Separation separation(const Bounds& box, const Circle& circle);

}  // namespace moonbeam
