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
    std::size_t step = 0;             ///< Of a win that has steps, the one that sets this freedom.

    double width() const { return wins.to - wins.from + freedom.step; }
};

/// With less travel than this, a level needs finer aim than a mouse gives.
inline constexpr double least_fair_pixels = 2;

/// With less than this, not even the game's fine aim gets there except by luck.
inline constexpr double least_playable_pixels = 0.1;

double tightest_pixels(std::span<const Leeway> leeways);

/// With fewer ticks to choose from than this, a step needs a quicker hand than most players have.
inline constexpr Tick least_fair_ticks = ticks_per_second / 2;

/// With fewer than this, nobody hits the moment except by luck.
inline constexpr Tick least_playable_ticks = 3;

/// The ticks at which a step may come and still win, if the later steps stay or are shifted with it.
struct TimeLeeway {
    Tick earliest = 0;
    Tick latest = 0;
    bool has_deadline = false;  ///< Otherwise `latest` is only the last tick that was tried.

    Tick width() const { return has_deadline ? latest - earliest + 1 : max_tick; }
};

/// What the moves of one tick do in a win.
struct WinStep {
    Tick tick = 0;
    Arrangement arrangement;            ///< After its moves, and with the switches that were on before them.
    std::vector<ObjectIndex> sets_off;  ///< The switches that come on before the next step.
    std::vector<Leg> legs;              ///< Of the beams that do so, or that win.
    std::optional<TimeLeeway> time;     ///< Missing if the search was stopped first.
};

/// A win that the real game has confirmed.
struct Win {
    Arrangement arrangement;  ///< At the moment of the win.
    std::vector<Move> moves;
    Tick won_at = 0;
    Route route;
    std::vector<Leg> legs;  ///< Of the beams that serve a goal.
    std::vector<Leeway> leeways;
    /// None if it is enough to place the pieces and wait. Otherwise `moves` have ticks, and the route, the
    /// legs and the leeways are those of all steps.
    std::vector<WinStep> steps;

    /// How many it moves at any time.
    std::size_t pieces() const;
    std::size_t step_count() const { return steps.empty() && !moves.empty() ? 1 : steps.size(); }
    /// The width of its narrowest leeway in time.
    Tick tightest_ticks() const;
    /// Its least room for error, in aim or in time, as a multiple of what is fair.
    double slack() const;
    bool is_too_fine() const {
        return tightest_pixels(leeways) < least_playable_pixels || tightest_ticks() < least_playable_ticks;
    }
    /// Where the piece of one of its leeways is while that holds.
    const Arrangement& arrangement_of(const Leeway& leeway) const {
        return steps.empty() ? arrangement : steps[leeway.step].arrangement;
    }
};

/// Has each piece that is moved in any step in a pose that it is moved to.
Arrangement footprint_of(const Puzzle& puzzle, const Win& win);

/// A win that breaks the level's intent. Without one, a win with fewer pieces or steps than the intended one,
/// or by another route.
using Shortcut = Win;

/// A search lists no more than this.
inline constexpr std::size_t most_shortcuts = 8;

}  // namespace moonbeam
