#include "core/light/surface.hpp"

#include "core/geometry/angle.hpp"
#include "core/level/border.hpp"
#include "core/light/rules.hpp"

namespace moonbeam {
namespace {

Vec2 doubled_along(Vec2 along, Vec2 doubled_turn) {
    return rotated(rotated(along, along) / dot(along, along), doubled_turn);
}

// From the shape's own numbers, not from its rounded corners in the level.
Vec2 doubled_direction(const Object& object, Vec2 doubled_turn, std::size_t edge) {
    if (std::holds_alternative<SegmentShape>(object.shape)) return doubled_turn;
    Vec2 along = edge % 2 == 0 ? Vec2{1, 0} : Vec2{0, 1};
    if (const auto* path = std::get_if<PathShape>(&object.shape)) {
        along = path->points[(edge + 1) % path->points.size()] - path->points[edge];
    }
    return doubled_along(along, doubled_turn);
}

}  // namespace

Vec2 Surface::front_normal(Vec2 point) const {
    if (!arc) return left_of(normalized(segment.b - segment.a));
    return normalized(front_is_hollow ? arc->centre - point : point - arc->centre);
}

bool Surface::faces(Vec2 direction, Vec2 point) const {
    if (!arc) return cross(segment.b - segment.a, direction) > 0;
    // A beam that only grazes a circle is outside it, whichever way the rounding falls.
    constexpr double grazing = 1e-9;
    return (dot(direction, point - arc->centre) > grazing * arc->radius) == front_is_hollow;
}

Vec2 Surface::reflect(Vec2 direction, Vec2 point) const {
    if (!arc) return {dot(direction, doubled), cross(direction, doubled)};
    const Vec2 normal = front_normal(point);
    return normalized(direction - normal * (2 * dot(direction, normal)));
}

void add_surfaces(const Object& object, ObjectIndex index, std::vector<Surface>& surfaces, Outline& outline) {
    const std::optional<Sides> sides = sides_of(object);
    if (!sides) return;
    // Field by field: a whole surface would be put together on the stack, and copying it from there is slow.
    const auto add = [&](const Segment& segment) -> Surface& {
        static constexpr Surface blank;
        Surface& surface = surfaces.emplace_back(blank);
        surface.segment = segment;
        surface.object = index;
        surface.front = sides->front;
        surface.back = sides->back;
        return surface;
    };
    const auto add_arc = [&](const Arc& arc) {
        Surface& surface = add({arc.start(), arc.end()});
        surface.front_is_hollow = std::get<CircleShape>(object.shape).arc.has_value();
        surface.arc.emplace(arc);
    };
    const bool round = std::holds_alternative<CircleShape>(object.shape);
    const Vec2 doubled_turn = round ? Vec2{} : direction_of(2 * within_a_turn(object.angle));
    if (const auto* path = std::get_if<PathShape>(&object.shape); path != nullptr && !path->holes.empty()) {
        const Outline local = local_outline(*path);
        return visit_border(object, outline, add_arc, [&](const Segment& edge, std::size_t number) {
            const auto [from, to] = local.edge(number);
            add(edge).doubled = doubled_along(to - from, doubled_turn);
        });
    }
    visit_border(object, outline, add_arc, [&](const Segment& edge, std::size_t number) {
        add(edge).doubled = doubled_direction(object, doubled_turn, number);
    });
}

}  // namespace moonbeam
