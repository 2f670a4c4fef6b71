#pragma once

#include "core/solve/puzzle/puzzle.hpp"

namespace moonbeam {

/// What the beams that serve a goal meet on their way, as one list of object indices for each such beam,
/// sorted. A piece is listed as its first twin, so two wins that only swap twins have the same route. Where
/// several twins must be passed, they are told apart, and named in the order in which the light meets them.
using Way = std::vector<ObjectIndex>;
using Route = std::vector<Way>;
Route route_of(const Puzzle& puzzle, const Trace& trace);
ObjectIndex name_in_routes(const Puzzle& puzzle, ObjectIndex object);
/// Makes a way of a light, what its beam meets, and a goal.
void tidy_way(const Puzzle& puzzle, Way& way);
/// The legs of the beams that serve a goal, each once.
std::vector<Leg> useful_legs(const Trace& trace);
/// "moon → m1 → home".
std::string route_text(const Puzzle& puzzle, const Route& route);

/// How far one freedom can go either way from a win, while everything else stays, and still win.
struct Leeway {
    Freedom freedom;
    Interval wins;
    /// The same as travel of the mouse; infinite where the piece snaps or may go anywhere.
    double pixels = 0;
    std::vector<Interval> elsewhere;  ///< Other ranges in which it wins, once `find_other_ranges` has looked.

    double width() const { return wins.to - wins.from + freedom.step; }
};

/// With less travel than this, a level needs finer aim than a mouse gives.
inline constexpr double least_fair_pixels = 2;

/// With less than this, not even the game's fine aim gets there except by luck.
inline constexpr double least_playable_pixels = 0.1;

double tightest_pixels(std::span<const Leeway> leeways);

/// A win that the real game has confirmed.
struct Win {
    Arrangement arrangement;
    std::vector<Move> moves;
    Tick won_at = 0;
    Route route;
    std::vector<Leg> legs;  ///< Of the beams that serve a goal.
    std::vector<Leeway> leeways;

    bool is_too_fine() const { return tightest_pixels(leeways) < least_playable_pixels; }
};

/// A win that breaks the level's intent. Without one, a win with fewer pieces than the intended one, or by
/// another route.
using Shortcut = Win;

/// A search lists no more than this.
inline constexpr std::size_t most_shortcuts = 8;

}  // namespace moonbeam
