#include "core/bodies/body.hpp"

#include <fmt/core.h>

#include <numbers>

#include "core/collision/circles_and_boxes.hpp"
#include "core/collision/polygon.hpp"
#include "core/collision/shadow_caster.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {

Body make_body(const Object& object, ObjectIndex index) {
    // A shape of no size still needs a mass to be divided by.
    constexpr double least_size = 1e-3;
    const BodyTraits& traits = *object.body();
    Body body{.position = object.position,
              .velocity = traits.velocity,
              .restitution = traits.restitution,
              .object = index};
    const std::optional<Arc> round = arc_of(object);
    Polygon hull = round ? Polygon{} : convex_hull(outline_of(object).points);
    double area = std::abs(signed_area(hull));
    if (hull.size() < 2) {
        body.size = body.radius = std::max(least_size, round ? round->radius : 0);
        body.extent = square_about({}, body.radius);
        area = std::numbers::pi * body.radius * body.radius;
    } else {
        for (Vec2& corner : hull) corner = corner - object.position;
        body.extent = bounds_of(hull);
        body.size = infinity;
        ShadowCaster shadow({hull}, {});
        for_each_edge_normal({hull}, [&](Vec2 normal) {
            const Interval width = shadow.on(normal);
            body.size = std::min(body.size, std::max(least_size, (width.to - width.from) / 2));
        });
        body.corners = std::make_shared<const Polygon>(std::move(hull));
    }
    body.mass = traits.mass.value_or(std::max(area, least_size * least_size));
    return body;
}

Separation separation_of(const Body& a, const Body& b) {
    if (!a.corners && !b.corners)
        return separation(Circle{a.position, a.radius}, Circle{b.position, b.radius});
    return shallowest_axis(a.shape_at(a.position), b.shape_at(b.position));
}

// The ids are gathered first, because looking each up at every comparison takes several times as long.
void sort_by_id(const ObjectList& objects, std::vector<std::size_t>& indices) {
    struct Named {
        std::string_view id;
        std::size_t index = 0;
    };
    std::vector<Named> named;
    named.reserve(indices.size());
    for (const std::size_t index : indices) named.push_back({objects[index].id, index});
    stop_if_asked();
    std::ranges::sort(named, {}, &Named::id);
    std::ranges::transform(named, indices.begin(), &Named::index);
}

std::string limit_message(StepLimit limit, std::int64_t ticks) {
    constexpr std::array effects{
        "a jammed body ran out of bounces and waited", "a heap was too dense for every pair to be tested",
        "a pile's contacts were solved only roughly", "a squeezed body's speed was capped"};
    return fmt::format("in {} {}, {}", ticks, ticks == 1 ? "tick" : "ticks",
                       effects[static_cast<std::size_t>(limit)]);
}

}  // namespace moonbeam
