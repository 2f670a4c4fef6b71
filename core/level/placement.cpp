#include "core/level/placement.hpp"

#include "core/geometry/angle.hpp"
#include "core/level/level.hpp"
#include "core/level/overloaded.hpp"

namespace moonbeam {
namespace {

template <class Change>
void change_tracks(Object& object, const Change& change) {
    for (std::vector<Vec2>* track : {&object.player.rail, &object.motion.path}) {
        for (Vec2& offset : *track) offset = tidy(change(offset));
    }
    if (object.body() != nullptr) object.set_velocity(tidy(change(object.body()->velocity)));
}

bool has_partial_range(const Object& object) {
    return object.player.range && object.player.range->y - object.player.range->x < 360;
}

// A light or an arc points along its angle; a segment's front is square to it.
bool flips_by_a_half_turn(const Object& object, double Vec2::*axis) {
    if (std::holds_alternative<SegmentShape>(object.shape)) return axis == &Vec2::y;
    const auto* circle = std::get_if<CircleShape>(&object.shape);
    const bool points = circle != nullptr ? circle->arc || object.look.picture.empty()
                                          : std::holds_alternative<PointShape>(object.shape);
    return points && axis == &Vec2::x;
}

}  // namespace

double turned_angle(double angle, double degrees) {
    const double whole_turns = std::abs(angle) < max_coordinate ? std::floor(angle / 360) : 0;
    return tidy(360 * whole_turns + wrap_degrees(tidy(wrap_degrees(angle) + degrees)));
}

void turn_whole(Object& object, double degrees) {
    object.angle = turned_angle(object.angle, degrees);
    change_tracks(object, [turn = direction_of(degrees)](Vec2 offset) { return rotated(offset, turn); });
    if (std::optional<Vec2>& range = object.player.range; has_partial_range(object))
        range = {turned_angle(range->x, degrees), turned_angle(range->y, degrees)};
}

void flip_whole(Object& object, double Vec2::*axis) {
    if (!object.look.picture.empty()) {
        if (axis == &Vec2::y) {  // A picture can only be mirrored sideways.
            flip_whole(object, &Vec2::x);
            return turn_whole(object, 180);
        }
        object.look.flip_picture = !object.look.flip_picture;
    }
    if (auto* path = std::get_if<PathShape>(&object.shape)) {
        path->change_rings([axis](std::vector<Vec2>& ring) {
            for (Vec2& point : ring) point.*axis = 0.0 - point.*axis;
            std::ranges::reverse(ring);
        });
    }
    const auto flipped = [half_turn = flips_by_a_half_turn(object, axis)](double angle) {
        return turned_angle(angle, (half_turn ? 180 : 0) - 2 * wrap_degrees(angle));
    };
    object.angle = flipped(object.angle);
    object.motion.spin = 0.0 - object.motion.spin;
    if (std::optional<Vec2>& range = object.player.range; has_partial_range(object))
        range = {flipped(range->y), flipped(range->x)};
    change_tracks(object, [axis](Vec2 offset) {
        offset.*axis = -(offset.*axis);
        return offset;
    });
}

void scale_whole(Object& object, double factor) {
    const auto grow = [factor](auto& measure) { measure = tidy(measure * factor); };
    std::visit(
        Overloaded{[](PointShape&) {}, [&](SegmentShape& segment) { grow(segment.length); },
                   [&](BoxShape& box) { grow(box.size); }, [&](CircleShape& circle) { grow(circle.radius); },
                   [&](PathShape& path) {
                       path.change_rings([&](std::vector<Vec2>& ring) { std::ranges::for_each(ring, grow); });
                   }},
        object.shape);
    change_tracks(object, [factor](Vec2 offset) { return offset * factor; });
    const auto grow_within = [&](double& measure, Range range) {
        grow(measure);
        measure = std::clamp(measure, range.min, range.max);
    };
    if (!object.motion.path.empty()) grow_within(object.motion.speed, any_size);
    if (!object.player.rail.empty()) grow_within(object.player.grid, any_size);
    grow_within(object.look.tile, any_size);
    if (auto* light = std::get_if<Light>(&object.kind)) grow_within(light->width, any_size);
    if (auto* note = std::get_if<Note>(&object.kind)) grow_within(note->text_size, Note::text_sizes);
}

Vec2 placed(Vec2 point, const Placement& placement) {
    if (placement.flipped) point.x = -point.x;
    return tidy(placement.position + rotated(point * placement.scale, direction_of(placement.angle)));
}

Object placed(Object object, const Placement& placement) {
    object.position = placed(object.position, placement);
    if (placement.flipped) flip_whole(object, &Vec2::x);
    if (placement.scale != 1) scale_whole(object, placement.scale);
    if (placement.angle != 0) turn_whole(object, placement.angle);
    return object;
}

Placement placed(const Placement& inner, const Placement& outer) {
    const bool turns = outer.flipped || outer.angle != 0;
    return {
        placed(inner.position, outer),
        turns ? wrap_degrees(tidy(outer.angle + (outer.flipped ? -inner.angle : inner.angle))) : inner.angle,
        std::clamp(tidy(inner.scale * outer.scale), Placement::scales.min, Placement::scales.max),
        inner.flipped != outer.flipped};
}

Object unplaced(Object object, const Placement& placement) {
    object.position = object.position - placement.position;
    const double angle = placement.flipped ? placement.angle : -placement.angle;
    return placed(std::move(object), {{}, angle, 1 / placement.scale, placement.flipped});
}

}  // namespace moonbeam
