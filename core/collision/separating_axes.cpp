#include "core/collision/separating_axes.hpp"

#include <array>

#include "core/collision/convex_gap.hpp"
#include "core/collision/shadow_caster.hpp"

namespace moonbeam {
namespace {

Vec2 between_nearest_corners(const Convex& a, const Convex& b) {
    Vec2 shortest{infinity, 0};
    for (const Vec2 from : a.points) {
        for (const Vec2 to : b.points) {
            const Vec2 between = (to - from) + (b.offset - a.offset);
            if (dot(between, between) < dot(shortest, shortest)) shortest = between;
        }
    }
    return shortest == Vec2{} ? Vec2{1, 0} : normalized(shortest);
}

template <class Record>
Separation test_axes(const Convex& a, const Convex& b, const Record& record) {
    // Measuring from a corner keeps the digits of small shapes that are far from (0, 0).
    const Vec2 origin = a.points.front() + a.offset;
    ShadowCaster first(a, origin);
    ShadowCaster second(b, origin);
    Separation least{infinity};
    const auto test = [&](Vec2 axis) {
        const AxisTest tested{origin, axis, first.on(axis), second.on(axis)};
        record(tested);
        if (tested.separation().depth < least.depth) least = tested.separation();
    };
    for_each_edge_normal(a, test);
    for_each_edge_normal(b, test);
    if (a.radius + b.radius > 0 || least.depth == infinity) test(between_nearest_corners(a, b));
    return least;
}

// The axes settle a clear overlap. A gap may be widest along none of them.
Separation settled(const Convex& a, const Convex& b, const Separation& on_axes) {
    for (const Convex& shape : {a, b}) {
        if (number_fault(shape.points) || !is_finite(shape.offset) || !std::isfinite(shape.radius))
            return {std::numeric_limits<double>::quiet_NaN()};
    }
    if (on_axes.depth > rounding_at(a, b)) return on_axes;
    return convex_gap(a, b);
}

}  // namespace

Convex as_convex(const Circle& circle) {
    static constexpr std::array<Vec2, 1> centre{};
    return {centre, circle.centre, circle.radius};
}

Interval shadow_on(const Convex& shape, Vec2 axis, Vec2 origin) {
    Interval shadow{infinity, -infinity};
    for (const Vec2 point : shape.points) {
        const double along = dot(point + (shape.offset - origin), axis);
        shadow = {std::min(shadow.from, along), std::max(shadow.to, along)};
    }
    return {shadow.from - shape.radius, shadow.to + shape.radius};
}

Separation shallowest_axis(const Convex& a, const Convex& b) {
    return test_axes(a, b, [](const AxisTest&) {});
}

Separation separation(const Convex& a, const Convex& b) {
    return settled(a, b, shallowest_axis(a, b));
}

Separation separation(const Convex& a, const Convex& b, std::vector<AxisTest>& steps) {
    return settled(a, b, test_axes(a, b, [&](const AxisTest& tested) { steps.push_back(tested); }));
}

Vec2 contact_point(const Convex& a, const Convex& b, Vec2 normal) {
    const Vec2 across = left_of(normal);
    Interval shared{-infinity, infinity};
    const auto face_of = [&](const Convex& shape, Vec2 outward) {
        const Interval depth = shadow_on(shape, outward, {});
        Interval face{infinity, -infinity};
        for (const Vec2 corner : shape.points) {
            const Vec2 point = corner + shape.offset + outward * shape.radius;
            if (dot(point, outward) >= depth.to - 1e-3 * (depth.to - depth.from) - touch_distance)
                face = {std::min(face.from, dot(point, across)), std::max(face.to, dot(point, across))};
        }
        shared = {std::max(shared.from, face.from), std::min(shared.to, face.to)};
        return outward * depth.to;
    };
    const Vec2 first = face_of(a, normal);
    const Vec2 second = face_of(b, -normal);
    return (first + second + across * (shared.from + shared.to)) / 2;
}

}  // namespace moonbeam
