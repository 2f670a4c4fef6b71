#pragma once

#include "core/light/scene.hpp"
#include "core/light/trace.hpp"

// One leg of a beam: how it meets a surface or the edge of the level, and which of them comes first.
namespace moonbeam {

/// How a surface fared when the tracer tested it against one leg.
enum class Verdict : std::uint8_t {
    hit,
    to_one_side,
    behind,
    runs_along,
    touches_start,
    continues_start,  ///< It carries on the surface that the beam is just leaving.
    further,
    outranked,  ///< It touches the hit point, but another surface comes first there.
};

std::string_view describe(Verdict verdict);

struct Approach {
    Verdict verdict = Verdict::to_one_side;
    double distance = 0;
    Vec2 point;
};

/// Only what is further along the ray than `beyond` is a hit.
Approach approach(const Ray& ray, const Arc& arc, double beyond = 0);

/// For a ray that starts on the arc.
inline bool heads_into_hollow(const Ray& ray, const Arc& arc) {
    return dot(arc.centre - ray.origin, ray.direction) > touch_distance / 2;
}

/// For ends that lie `off_a` and `off_b` from the ray's line, on opposite sides.
inline Vec2 crossing_of(const Ray& ray, const Segment& segment, double off_a, double off_b) {
    const Vec2 point = lerp(segment.a, segment.b, off_a / (off_a - off_b));
    // A level or upright beam keeps its coordinate to the last bit.
    return {ray.direction.x == 0 ? ray.origin.x : point.x, ray.direction.y == 0 ? ray.origin.y : point.y};
}

// Each end is classed by its own distance from the beam's line. Two surfaces that share an end get the same
// answer for it, so no beam can slip between them.
inline Approach approach(const Ray& ray, const Segment& segment) {
    const double off_a = cross(ray.direction, segment.a - ray.origin);
    const double off_b = cross(ray.direction, segment.b - ray.origin);
    if (std::min(off_a, off_b) > touch_distance || std::max(off_a, off_b) < -touch_distance) return {};
    if (std::max(std::abs(off_a), std::abs(off_b)) <= touch_distance) return {Verdict::runs_along, 0, {}};

    const Vec2 point = off_a * off_b < 0                   ? crossing_of(ray, segment, off_a, off_b)
                       : std::abs(off_a) < std::abs(off_b) ? segment.a
                                                           : segment.b;
    const double distance = dot(point - ray.origin, ray.direction);
    if (touches(segment, ray.origin)) return {Verdict::touches_start, distance, point};
    return {distance > 0 ? Verdict::hit : Verdict::behind, distance, point};
}

/// Where `ray` first meets `surface`, or why it does not.
inline Approach approach(const Ray& ray, const Surface& surface) {
    return surface.arc ? approach(ray, *surface.arc) : approach(ray, surface.segment);
}

/// Where a ray leaves the level.
struct Exit {
    double distance = infinity;
    Vec2 point;
    Vec2 normal;
};

inline Exit exit_from(const Bounds& level, const Ray& ray) {
    Exit exit;
    const auto try_axis = [&](double Vec2::*axis) {
        const double rate = ray.direction.*axis;
        const double border = rate > 0 ? level.max.*axis : level.min.*axis;
        const double gap = border - ray.origin.*axis;
        const double drift = std::abs(rate) * (level.size().x + level.size().y);
        if (rate == 0 || std::abs(gap) + drift <= touch_distance) return;  // It runs along this edge.
        const double distance = std::max(0.0, gap / rate);
        if (distance >= exit.distance) return;
        exit = {distance, level.nearest_to(ray.at(distance)), {}};
        exit.point.*axis = border;
        exit.normal.*axis = rate > 0 ? -1 : 1;
    };
    try_axis(&Vec2::x);
    try_axis(&Vec2::y);
    return exit.distance == infinity ? Exit{0, level.nearest_to(ray.origin), -ray.direction} : exit;
}

struct Candidate {
    Surface surface;
    Verdict verdict = Verdict::hit;
    std::optional<Vec2> point;  ///< Where the beam's line meets it.
};

struct Cast {
    Leg leg;
    const Surface* surface = nullptr;  ///< The one that decided the event.
    std::size_t touching = 0;          ///< How many surfaces touch the leg's end.
};

/// Follows `ray` to the nearest surface or the level's edge and decides what happens there (light rules
/// 1 to 6). At a splitter, a filter or glass, `onward` is straight on until `scatter` has had its say.
Cast cast_leg(const Scene& scene, const Ray& ray, Color color);

/// Appends the legs from `ray` on for as long as each is plain: one straight surface is hit squarely, well
/// away from all else, or the level's edge is. It stops after a leg that is no reflection, after `most` legs,
/// and after one that leads back to `loop_start`. `cast_leg` would give the same bits, and takes over where
/// this stops. `last` is the straight surface that the beam hit last, or null, both before and after. Gives
/// how many legs it added. It is in quick_cast.cpp, which is compiled apart.
std::size_t cast_plain_legs(const Scene& scene, const Ray& ray, Color color, std::size_t most,
                            Vec2 loop_start, const Surface*& last, std::vector<Leg>& legs);

/// A leg of no length that ends as `limit`.
Leg stopped_leg(const Ray& ray, Color color);

/// Casts `leg` again with the same code, recording each surface that is tested.
std::vector<Candidate> candidates_of(const Scene& scene, const Leg& leg);

/// Calls `visit(index)`, perhaps more than once, for each checkpoint that `leg` passes.
template <class Visit>
void visit_checkpoints_on(const Scene& scene, const Leg& leg, const Visit& visit) {
    const double length = distance(leg.from, leg.to) + touch_distance;
    const Ray ray{leg.from, leg.direction};
    scene.walk(ray, length, [&](const Surface& surface) {
        if (surface.front != Material::sensor) return;
        const Approach result = approach(ray, surface);
        if (result.verdict == Verdict::hit && result.distance <= length) visit(surface.object);
    });
}

}  // namespace moonbeam
