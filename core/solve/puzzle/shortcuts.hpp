#pragma once

#include "core/solve/solver.hpp"

namespace moonbeam {

/// A win that breaks the level's intent. Without one, a win with fewer pieces than the intended one, or by
/// another route.
struct Shortcut : Win {
    std::vector<std::vector<Leg>> variants;  ///< The light of other wins by this route.

    bool is_too_fine() const { return tightest_pixels(leeways) < least_playable_pixels; }
};

inline constexpr std::size_t most_shortcuts = 8;

/// "moon → m1 → home".
std::string route_text(const Puzzle& puzzle, const Route& route);

}  // namespace moonbeam
