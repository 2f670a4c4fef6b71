#pragma once

#include "core/solve/effort.hpp"
#include "core/solve/puzzle/trial.hpp"

namespace moonbeam {

/// How far one freedom can go either way from a win, while everything else stays, and still win.
struct Leeway {
    Freedom freedom;
    Interval wins;
    double pixels =
        0;  ///< The same as travel of the mouse; infinite where the piece snaps or may go anywhere.

    std::vector<Interval> elsewhere;  ///< Other ranges in which it wins, once `find_other_ranges` has looked.

    double width() const { return wins.to - wins.from + freedom.step; }
};

/// With less travel than this, a level needs finer aim than a mouse gives.
inline constexpr double least_fair_pixels = 2;

/// With less than this, not even the game's fine aim gets there except by luck.
inline constexpr double least_playable_pixels = 0.1;

Leeway leeway_of(Trial& trial, const Arrangement& win, const Freedom& freedom);
/// For each freedom of each piece that the win moves.
std::vector<Leeway> leeways_of(Trial& trial, const Arrangement& win, Meter& meter);
/// Scans the whole span of each freedom.
void find_other_ranges(Trial& trial, const Arrangement& win, std::span<Leeway> leeways, Meter& meter);
double tightest_pixels(std::span<const Leeway> leeways);

/// Puts back every piece that the win does not need moved.
Arrangement without_idle_moves(Trial& trial, Arrangement win);
/// Moves each freedom to the middle of its leeway, and to round numbers.
Arrangement centred(Trial& trial, Arrangement win, Meter& meter);

/// Where the level wins as two freedoms vary.
struct WinMap {
    static constexpr std::size_t side = 72;

    std::array<Freedom, 2> freedoms;
    Bounds area;                  ///< The first freedom's values are x.
    Vec2 win;                     ///< The values of the win that it is about.
    std::vector<Bounds> winning;  ///< Runs of winning cells.
};

/// It covers up to `extent` of the two spans, about the win.
WinMap map_wins(Trial& trial, const Arrangement& win, const std::array<Freedom, 2>& freedoms, Vec2 extent,
                Meter& meter);

}  // namespace moonbeam
