#pragma once

#include "core/game/game.hpp"

// What playing costs, counted in objects posed. The counts depend only on the level and its light, so a limit
// on them ends a run at the same tick on every machine.
namespace moonbeam {

/// About a second's worth.
inline constexpr std::size_t most_watching_work = 5'000'000;

/// For the points of long paths that move by themselves or that a player can move. They are indexed anew
/// after each change.
std::size_t work_of_points(const Level& level);
/// For the glass within glass that the light went through.
std::size_t work_of_nesting(const Trace& trace);

/// Counts the work of one game, tick by tick.
class TickCost {
public:
    explicit TickCost(const Level& level);

    /// Of the tick that `game` has just run.
    std::size_t of(const Game& game) const;

private:
    std::size_t of_objects_;
};

}  // namespace moonbeam
