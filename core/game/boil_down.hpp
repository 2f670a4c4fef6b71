#pragma once

#include "core/game/steps.hpp"

namespace moonbeam {

struct BoiledDown {
    std::vector<Move> moves;
    std::size_t work = 0;
};

/// A win as a designer would write it down. Steps and moves that it does not need are gone, and whatever can
/// be done earlier is. Where several steps remain, each aims at the middle of what it lights, and comes on a
/// round tick with time to spare on both sides. The real game confirms every change, so the result wins.
/// Moves that do not win come back as they are. After `most_work` it gives what it has.
BoiledDown boil_down(const Level& level, std::span<const Move> moves, std::size_t most_work);

inline std::vector<Move> boiled_down(const Level& level, std::span<const Move> moves,
                                     std::size_t most_work = 4 * most_watching_work) {
    return boil_down(level, moves, most_work).moves;
}

}  // namespace moonbeam
