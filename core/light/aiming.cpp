#include "core/light/aiming.hpp"

#include "core/geometry/angle.hpp"

namespace moonbeam {

double mirror_angle_between(Vec2 incoming, Vec2 outgoing) {
    const Vec2 front = normalized(outgoing) - normalized(incoming);
    return wrap_degrees(tidy(touches(front, {}) ? heading_of(incoming) : heading_of(front) + 90));
}

// A beam that is off the centre lands elsewhere as the mirror turns, so the angle is refined in rounds.
double aimed_mirror_angle(Vec2 centre, double length, const Ray& beam, Vec2 target) {
    constexpr int most_rounds = 40;
    Vec2 hit = beam.at(dot(centre - beam.origin, beam.direction));
    double angle = -1;
    for (int round = 0; round < most_rounds; ++round) {
        const double better = mirror_angle_between(beam.direction, target - hit);
        if (better == angle) break;
        angle = better;
        const Vec2 along = direction_of(angle);
        const double slant = cross(beam.direction, along);
        if (slant == 0) break;
        hit = beam.at(cross(centre - beam.origin, along) / slant);
        if (distance(hit, centre) > length / 2) break;
    }
    return angle;
}

Object make_turnable_mirror(Vec2 position, double angle) {
    return {{}, Mirror{}, SegmentShape{}, position, angle, {.rotate = true}};
}

}  // namespace moonbeam
