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

/// One for each route, simplest first. It searches until the meter is spent or it is proved that there is
/// none.
std::vector<Shortcut> find_shortcuts(const Puzzle& puzzle, const Win& intended, Meter& meter,
                                     const std::optional<Win>& also_known = {});

/// "moon → m1 → home".
std::string route_text(const Puzzle& puzzle, const Route& route);

/// A wall that stops the shortcut, and as many of its variants as it can, while `level`'s stored solution
/// still wins.
std::optional<Object> blocking_wall(const Level& level, const Win& intended, const Shortcut& shortcut);

}  // namespace moonbeam
