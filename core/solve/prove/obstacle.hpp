#pragma once

#include "core/level/level.hpp"

namespace moonbeam {

/// A proof that goes step by step covers no more of them.
inline constexpr std::size_t most_proved_switches = 6;

/// What keeps a proof from being finished.
struct Obstacle {
    enum class Cause : std::uint8_t {
        many_cases,     ///< Only the work that it would take.
        goes_anywhere,  ///< The object is a piece with no grid and no rail.
        unclear_glass,  ///< The object is glass of which cones cannot tell whether the light is in it.
        body,           ///< The object is a body.
        steering,       ///< The houses can be lit at every tick of a hold, though no such win was confirmed.
        many_channels,
        many_switches,
        long_light,  ///< The light can go on for too many legs.
        too_close,   ///< A case is too near a win to be told from one.
        detour,      ///< There are wins of that kind, but only with idle moves.
        timing,      ///< A case might be won by moves made one after the other.
        option,      ///< The object has an option that no proof knows.
        whole_tray,  ///< A case lights the houses, but leaves a tray piece unused.
    };

    Cause cause = Cause::many_cases;
    std::optional<ObjectIndex> object;
};

/// "splitter1 can go anywhere".
std::string obstacle_text(const Level& level, const Obstacle& obstacle);
/// A sentence on what the designer can do about it.
std::string_view obstacle_advice(Obstacle::Cause cause);

}  // namespace moonbeam
