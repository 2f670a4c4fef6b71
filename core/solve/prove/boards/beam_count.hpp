#pragma once

#include "core/solve/prove/boards/light_map.hpp"

namespace moonbeam {

/// Counts beams against houses, since a beam ends in at most one.
struct BeamCount {
    BeamCount(const Board& board, const LightMap& map);

    /// The most beams that there can be without any piece from the tray.
    std::size_t beams = 0;
    /// By candidate from the tray: the most beams that it can add, if it is met in every way.
    std::vector<std::size_t> gains;
    std::size_t largest_gain = 0;
    /// By sort: whether its pieces are dividers, which are in the tray and can add a beam.
    std::vector<bool> divides;
    std::size_t dividers = 0;
    /// No win has fewer. It is more than there are if there is no win.
    std::size_t least_dividers = 0;
};

}  // namespace moonbeam
