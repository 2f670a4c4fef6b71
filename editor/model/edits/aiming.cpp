#include "editor/model/edits/aiming.hpp"

#include "core/geometry/angle.hpp"
#include "core/level/level.hpp"

namespace moonbeam::editor {

double mirror_angle_between(Vec2 incoming, Vec2 outgoing) {
    const Vec2 front = normalized(outgoing) - normalized(incoming);
    return wrap_degrees(tidy(touches(front, {}) ? heading_of(incoming) : heading_of(front) + 90));
}

// A beam that is off the centre lands elsewhere as the mirror turns, so the angle is refined in rounds.
void aim_mirror(Object& mirror, const Ray& beam, Vec2 target) {
    Vec2 hit = beam.at(dot(mirror.position - beam.origin, beam.direction));
    const double half_length = std::get<SegmentShape>(mirror.shape).length / 2;
    for (int round = 0; round < 40; ++round) {
        mirror.angle = mirror_angle_between(beam.direction, target - hit);
        const Vec2 along = direction_of(mirror.angle);
        const double slant = cross(beam.direction, along);
        if (slant == 0) return;
        hit = beam.at(cross(mirror.position - beam.origin, along) / slant);
        if (distance(hit, mirror.position) > half_length) return;
    }
}

Object make_turnable_mirror(Vec2 position, double angle) {
    Object mirror;
    mirror.kind = Mirror{};
    mirror.shape = SegmentShape{};
    mirror.position = position;
    mirror.angle = angle;
    mirror.player.rotate = true;
    return mirror;
}

}  // namespace moonbeam::editor
