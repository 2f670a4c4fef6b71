#pragma once

#include <functional>

#include "tests/support/levels.hpp"

// Closed rooms of mirrors, and beams that try to get out at their joints.
namespace moonbeam::test {

struct Escapes {
    std::size_t beams = 0;
    std::size_t escaped = 0;
    std::size_t went_on = 0;  ///< Were still bouncing when the count of bounces ran out.
};

/// Builds the room with this number, and aims `beams` at its joints, and from 1e-7 to 1e-5 beside them. Rooms
/// go through every style (sharp, rounded, barely bent, with cusps), size and distance from the origin.
/// `checked` is given each level, with its lights.
void shine_in_room(std::uint32_t number, std::size_t beams, Escapes& count,
                   const std::function<void(const Level&)>& checked = {});

/// After this many rooms, each style has had each size and place.
inline constexpr std::uint32_t room_varieties = 5 * 4 * 3;

}  // namespace moonbeam::test
