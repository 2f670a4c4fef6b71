#include "core/collision/manifold.hpp"

#include "core/collision/convex_gap.hpp"
#include "core/collision/parting.hpp"

namespace moonbeam {

Segment face_towards(const Convex& shape, Vec2 direction) {
    const std::span<const Vec2> points = shape.points;
    const auto top = static_cast<std::size_t>(
        std::ranges::max_element(points, {}, [&](Vec2 point) { return dot(point - points[0], direction); }) -
        points.begin());
    const Vec2 before = points[(top + points.size() - 1) % points.size()];
    const Vec2 after = points[(top + 1) % points.size()];
    const auto rise = [&](Vec2 to) { return dot(normalized(to - points[top]), direction); };
    return {points[top] + shape.offset, (rise(before) > rise(after) ? before : after) + shape.offset};
}

Manifold manifold(const Convex& a, const Convex& b, double margin) {
    // The sine of the angle within which a face counts as square to the normal.
    constexpr double squareness = 1e-3;
    const ConvexGap gap = convex_gap(a, b);
    const Manifold::Point deepest{(gap.on_first + gap.on_second) / 2, gap.depth};
    const double rounding = rounding_at(a, b);
    const Vec2 across = left_of(gap.normal);
    const Segment first = face_towards(a, gap.normal);
    const Segment second = face_towards(b, -gap.normal);
    const auto is_square = [&](const Segment& face) {
        return std::abs(dot(face.b - face.a, gap.normal)) < squareness * length(face);
    };
    const auto shadow = [&](const Segment& face) {
        const double from = dot(face.a - first.a, across);
        const double to = dot(face.b - first.a, across);
        return Interval{std::min(from, to), std::max(from, to)};
    };
    const Interval shared{std::max(shadow(first).from, shadow(second).from),
                          std::min(shadow(first).to, shadow(second).to)};
    if (shared.to - shared.from <= rounding || !(is_square(first) || is_square(second)))
        return {gap.normal, {deepest}};

    const auto point_at = [&](double along) {
        const auto on = [&](const Segment& face) {
            const double fraction = (along - dot(face.a - first.a, across)) / dot(face.b - face.a, across);
            return lerp(face.a, face.b, std::clamp(fraction, 0.0, 1.0));
        };
        const Vec2 on_first = on(first) + gap.normal * a.radius;
        const Vec2 on_second = on(second) - gap.normal * b.radius;
        return Manifold::Point{(on_first + on_second) / 2,
                               std::min(gap.depth, dot(on_first - on_second, gap.normal))};
    };
    std::vector points{point_at(shared.from), point_at(shared.to)};
    if (points[1].depth > points[0].depth) std::swap(points[0], points[1]);
    // Beside a doubled corner, the face that was found may not be the one that presses.
    if (points[1].depth < -margin || points[0].depth < gap.depth - rounding) points = {deepest};
    points[0].depth = gap.depth;
    return {gap.normal, std::move(points)};
}

std::vector<Manifold> manifolds(const Collider& a, const Collider& b, double margin) {
    // Placing can open a hairline between two parts.
    if (can_slip_between_parts(a, b)) margin += rounding_at(a, b);
    std::vector<Manifold> found;
    a.for_each_part_near(b.bounds().grown(margin), [&](std::size_t i) {
        b.for_each_part_near(bounds_of(a.part(i)).grown(margin), [&](std::size_t j) {
            if (convex_gap(a.part(i), b.part(j)).depth >= -margin)
                found.push_back(manifold(a.part(i), b.part(j), margin));
        });
    });
    return found;
}

}  // namespace moonbeam
