#pragma once

#include "core/solve/puzzle/trial.hpp"

// How much room for error a win has.
namespace moonbeam {

/// The arrangement as a win with its leeways, if the game agrees. If it is stopped, the leeways may be
/// missing.
std::optional<Win> confirmed(Trial& trial, Arrangement arrangement, Meter& meter);
/// The same, with idle moves put back and with as much room for error as can be had nearby.
std::optional<Win> polished(Trial& trial, const Arrangement& found, Meter& meter);
/// For an arrangement that the game has won at that tick.
Win win_without_leeways(Trial& trial, Arrangement arrangement, Tick won_at);

/// The leeway about a pose that wins, where `wins` judges other poses of that piece.
Leeway leeway_where(const Puzzle& puzzle, const Freedom& freedom, const Pose& pose,
                    const std::function<bool(const Pose&)>& wins);
/// Scans the whole span of each freedom.
void find_other_ranges(Trial& trial, Win& win, Meter& meter);
/// Puts back every piece that the win does not need moved.
Arrangement without_idle_moves(Trial& trial, Arrangement win);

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
