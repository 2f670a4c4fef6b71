#include "core/bodies/gliding.hpp"

namespace moonbeam {
namespace {

// The sine of an angle that counts as none.
constexpr double no_slant = 1e-6;
// The sine of the steepest meeting that is side by side, as of a small ball and a large one.
constexpr double steepest_meeting = 0.9;

bool are_parallel(Vec2 a, Vec2 b) {
    return std::abs(cross(a, b)) <= no_slant;
}

bool presses_on(Vec2 gravity, Vec2 normal) {
    return dot(gravity, normal) < -no_slant * length(gravity);
}

}  // namespace

void find_floors(std::span<Body> bodies, std::span<const Rest> rests, Vec2 gravity) {
    for (Body& body : bodies) body.floor.reset();
    if (gravity == Vec2{}) return;
    const auto bears = [&](const Rest& rest) {
        return rest.on_wall() ? presses_on(gravity, rest.normal) : rest.impulse > 0;
    };
    for (const Rest& rest : rests) {
        if (bears(rest)) bodies[rest.first].floor = bodies[rest.second].floor = rest.normal;
    }
    for (const Rest& rest : rests) {
        if (!bears(rest)) continue;
        for (Body* body : {&bodies[rest.first], &bodies[rest.second]}) {
            if (body->floor && !are_parallel(*body->floor, rest.normal)) body->floor.reset();
        }
    }
}

bool glide_together(const Body& a, const Body& b, Vec2 normal, double approach, Vec2 gravity) {
    return a.floor && b.floor && are_parallel(*a.floor, *b.floor) &&
           std::abs(dot(normal, *a.floor)) < steepest_meeting && approach > creeping_speed(gravity);
}

bool glides_into_wall(const Body& body, Vec2 normal, double approach, Vec2 gravity) {
    return body.floor && std::abs(dot(normal, *body.floor)) <= no_slant && !presses_on(gravity, normal) &&
           approach > creeping_speed(gravity);
}

}  // namespace moonbeam
