#pragma once

#include "core/level/level.hpp"

namespace moonbeam {

/// The angle of a mirror whose front turns a beam from one direction to the other.
double mirror_angle_between(Vec2 incoming, Vec2 outgoing);

/// The angle at which a straight mirror about `centre` reflects `beam` towards `target`.
double aimed_mirror_angle(Vec2 centre, double length, const Ray& beam, Vec2 target);

inline void aim_mirror(Object& mirror, const Ray& beam, Vec2 target) {
    mirror.angle =
        aimed_mirror_angle(mirror.position, std::get<SegmentShape>(mirror.shape).length, beam, target);
}

/// Whether the object is straight and sends a beam off as a mirror does.
inline bool can_be_aimed(const Object& object) {
    return object.facts().reflects() && std::holds_alternative<SegmentShape>(object.shape);
}

/// A straight mirror that the player may turn.
Object make_turnable_mirror(Vec2 position, double angle);

}  // namespace moonbeam
