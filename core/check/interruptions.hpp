#pragma once

#include <functional>

#include "core/level/level.hpp"
#include "core/light/surface.hpp"

namespace moonbeam {

/// The answer to "this house gets light, so why does it not fill?".
struct Interruption {
    ObjectIndex house = 0;
    std::string text;
};

/// Watches a level with no moves for as long as `play_out` would, and explains each house that is lit at
/// times but never for its whole hold. It gives nothing if the level is too large to watch.
std::vector<Interruption> find_interruptions(const Level& level);

}  // namespace moonbeam
