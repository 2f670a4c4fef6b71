#pragma once

#include "core/play/session/course.hpp"

namespace moonbeam {

/// One thing for the player to do next.
struct Hint {
    enum class Kind : std::uint8_t {
        move,
        adjust,     ///< The piece looks right, but is too far off for the light.
        make_room,  ///< The piece is in another's way, and its pose is only somewhere to leave it.
        wait,
        locked_out,
        too_late,
    };

    Kind kind = Kind::wait;
    std::optional<std::size_t> piece;  ///< For the first three kinds.
    ObjectList poses;                  ///< Where that piece and all others are to be.
    Tick not_before = 0;               ///< 0 if there is nothing to wait for.
    /// The degrees to turn by, clockwise, where the short way round would sweep the light over a trap.
    std::optional<double> long_turn;
};

/// The first move that the way on from `now` cannot do without. Pieces that are `shown` already come last.
Hint next_hint(const Game& now, const Course& stored, std::span<const std::size_t> shown,
               Forecasts& forecasts);

}  // namespace moonbeam
