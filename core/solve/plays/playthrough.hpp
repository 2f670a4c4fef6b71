#pragma once

#include "core/game/steps.hpp"
#include "core/solve/puzzle/trial.hpp"

namespace moonbeam {

/// A puzzle in the real game, seen as the solver sees it. A copy goes on by itself.
class Playthrough {
public:
    /// `on` are switches that have just been lit.
    Playthrough(const Puzzle& puzzle, Meter& meter, SwitchSet on = 0);

    const Puzzle& puzzle() const { return *puzzle_; }
    const Game& game() const { return game_; }
    /// Those that the gates now answer to.
    SwitchSet switches_on() const { return on_; }
    SwitchSet switches_lit() const;
    Arrangement arrangement() const;
    /// Whether it has been won, or can no longer be.
    bool is_over() const { return game_.won_at() || game_.out_of_time(); }

    /// False if the moves are not legal.
    bool make(std::span<const Move> moves, Meter& meter);
    /// Runs at least one tick, and on towards `end` for as long as the light stays as it is.
    void run_towards(Tick end, Meter& meter);
    /// Ends early if the play is over or the meter is cancelled.
    void run_to(Tick end, Meter& meter);

private:
    void count_ticks(std::size_t ticks, Meter& meter) const;

    const Puzzle* puzzle_;
    Game game_;
    TickCost cost_;
    SwitchSet on_;
};

/// How long the slowest switch that lingers stays on.
Tick longest_linger(const Puzzle& puzzle);
/// Whether the light can change while the pieces and the gates stay as they are.
bool is_restless(const Puzzle& puzzle);

}  // namespace moonbeam
