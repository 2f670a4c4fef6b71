#pragma once

#include <tl/expected.hpp>

#include "core/level/level.hpp"

namespace moonbeam {

/// Why a move is not allowed.
struct Refusal {
    std::string object;
    std::string reason;  ///< Follows the object's id in a sentence: "may not be turned".
    Tick tick = 0;

    std::string message() const { return '"' + object + "\" " + reason; }
};

/// The one judge of what a player may do. `present` is `authored` after earlier moves. The moves are judged
/// together, by where they leave the pieces at `tick`; the result is the level after all of them.
tl::expected<Level, Refusal> make_moves(const Level& authored, const Level& present,
                                        std::span<const Move> moves, Tick tick = 0);

/// Why a player could not leave the object at `index` where it is, if there is a reason.
std::optional<std::string> placement_fault(const Level& level, std::size_t index);

}  // namespace moonbeam
