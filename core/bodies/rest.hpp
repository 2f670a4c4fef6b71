#pragma once

#include "core/bodies/body.hpp"

namespace moonbeam {

/// A resting contact, which lasts from tick to tick. The normal points towards `second`. Against a wall,
/// `first` is the same body.
struct Rest {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    Vec2 normal;
    double least_speed = 0;  ///< Apart, along the normal.
    double impulse = 0;
    Vec2 wall_velocity;

    bool on_wall() const { return first == second; }
    std::tuple<bool, std::uint32_t, std::uint32_t> key() const { return {on_wall(), first, second}; }
    /// The speed that `least_speed` bounds, given the velocities of the two bodies.
    double speed(Vec2 of_first, Vec2 of_second) const {
        return dot(on_wall() ? of_second : of_second - of_first, normal);
    }
    double speed(std::span<const Body> bodies) const {
        return speed(bodies[first].velocity, bodies[second].velocity);
    }
    /// By how much the bodies press in too fast, or are pushed apart though they are leaving.
    double error(double present_speed) const {
        const double lack = least_speed - present_speed;
        return impulse > 0 ? std::abs(lack) : std::max(0.0, lack);
    }
};

/// Whether a group of touching bodies with lopsided masses has a rest that is out by more than `tolerance`.
bool is_overloaded(std::span<const Body> bodies, std::span<const Rest> rests, double tolerance);

/// Finishes what sequential impulses began, at any ratio of masses: gives the bodies the velocities nearest
/// to `unsupported` that every rest allows, and the rests their impulses. A group of touching bodies that is
/// crushed, or too large for one tick's work, is left as it is, and the result is then false. A large group
/// of like masses needs no finishing.
bool support_exactly(std::span<Body> bodies, std::span<const Vec2> unsupported, std::span<Rest> rests);

// A body glides when all that holds it or weighs on it acts along one line, the normal of its floor. Nothing
// presses it against what it meets along that floor, so such a meeting is a bounce however slow it is.

/// The sine of an angle that counts as none.
inline constexpr double no_slant = 1e-6;

inline bool are_parallel(Vec2 a, Vec2 b) {
    return std::abs(cross(a, b)) <= no_slant;
}

inline bool presses_on(Vec2 gravity, Vec2 normal) {
    return dot(gravity, normal) < -no_slant * length(gravity);
}

/// Whether two bodies that near each other at `approach` along `normal` meet by gliding.
inline bool glide_together(const Body& a, const Body& b, Vec2 normal, double approach, Vec2 gravity) {
    // The sine of the steepest meeting that is side by side, as of a small ball and a large one.
    constexpr double steepest_meeting = 0.9;
    return a.floor && b.floor && are_parallel(*a.floor, *b.floor) &&
           std::abs(dot(normal, *a.floor)) < steepest_meeting && approach > creeping_speed(gravity);
}

/// The same for a body and a wall, whose normal points towards the body.
inline bool glides_into_wall(const Body& body, Vec2 normal, double approach, Vec2 gravity) {
    return body.floor && std::abs(dot(normal, *body.floor)) <= no_slant && !presses_on(gravity, normal) &&
           approach > creeping_speed(gravity);
}

}  // namespace moonbeam
