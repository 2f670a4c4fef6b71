#pragma once

#include "core/solve/search/landmarks.hpp"

namespace moonbeam {

/// One leg of an arrangement's light, as far as choosing the next move needs it.
struct BeamStretch {
    Ray ray;
    double length = 0;
    std::optional<std::size_t> piece;  ///< The player's piece that it ends on.
    bool open = false;  ///< No piece of the player's takes the light further than this one's end.
};

/// Replaces what is in `stretches`.
void list_stretches(const Puzzle& puzzle, const Trace& trace, std::vector<BeamStretch>& stretches);

/// Changes one piece, mostly by putting it on one of `stretches` and aiming it at a landmark. Gives which.
std::size_t change_a_piece(const Puzzle& puzzle, const Landmarks& landmarks,
                           std::span<const BeamStretch> stretches, Arrangement& arrangement, Dice& dice);

}  // namespace moonbeam
