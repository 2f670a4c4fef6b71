#include "core/light/approach.hpp"

namespace moonbeam {

Approach approach(const Ray& ray, const Arc& arc, double beyond) {
    const std::optional<std::array<Vec2, 2>> meetings = meet_circle(arc, ray);
    if (!meetings) return {};
    const bool starts_on_it = touches(nearest_point(arc, ray.origin), ray.origin);
    Approach best;
    const auto offer = [&](Vec2 point, double least_distance) {
        const double distance = dot(point - ray.origin, ray.direction);
        if (distance <= std::max(least_distance, beyond)) {
            if (best.verdict != Verdict::hit)
                best = {starts_on_it ? Verdict::touches_start : Verdict::behind, distance, point};
        } else if (best.verdict != Verdict::hit || distance < best.distance) {
            best = {Verdict::hit, distance, point};
        }
    };
    // Unlike a segment, an arc can be met again by a beam that leaves it, but only across its hollow.
    if (!starts_on_it && arc.spans(meetings->front())) offer(meetings->front(), 0);
    if (arc.spans(meetings->back()))
        offer(meetings->back(), starts_on_it && !heads_into_hollow(ray, arc) ? infinity : 0);
    if (arc.whole()) return best;
    for (const Vec2 end : {arc.start(), arc.end()}) {
        constexpr double same_stretch = 1e-3;
        const bool grazed = std::abs(cross(ray.direction, end - ray.origin)) <= touch_distance;
        if (grazed) offer(end, starts_on_it ? same_stretch : 0);
    }
    return best;
}

}  // namespace moonbeam
