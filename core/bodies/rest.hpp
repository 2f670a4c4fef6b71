#pragma once

#include "core/bodies/body.hpp"

namespace moonbeam {

/// A contact that lasts. The normal points towards `second`. Against a wall, `first` is the same body.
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

}  // namespace moonbeam
