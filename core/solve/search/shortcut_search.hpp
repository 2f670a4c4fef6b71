#pragma once

#include <deque>

#include "core/solve/prove/prover.hpp"
#include "core/solve/search/exploration.hpp"

namespace moonbeam {

/// Looks for shortcuts and tries to prove that there are none, by turns.
class ShortcutSearch {
public:
    /// `found` has one for each route, simplest first, at every moment.
    ShortcutSearch(const Puzzle& puzzle, const Win& intended, const Effort& effort,
                   std::vector<Shortcut>& found);

    /// Lists the arrangement if it wins and is a shortcut.
    void try_out(const Arrangement& arrangement, Meter& meter);
    /// The same for moves at any ticks.
    void try_out(std::span<const Move> moves, Meter& meter);
    /// Does a few milliseconds of work.
    void advance(Meter& meter);

    bool has_proved_none() const { return found_.empty() && prover_ && prover_->has_proved_none(); }
    /// Null until the first step.
    const Prover* prover() const { return prover_ ? &*prover_ : nullptr; }

private:
    void offer(const Find& find, Meter& meter);
    void explore(Meter& meter);
    /// Runs one freedom through its whole span.
    void sweep(const Freedom& freedom, Meter& meter);

    const Puzzle& puzzle_;
    WantedWins wanted_;
    std::vector<Shortcut>& found_;
    Trials trials_;
    std::map<std::pair<Route, std::size_t>, std::size_t> looks_;  ///< By route and number of moves.

    std::optional<Prover> prover_;
    std::size_t next_swept_ = 0;
    std::size_t sweeping_work_left_;
    Landmarks landmarks_;
    std::deque<Exploration> explorations_;
    std::vector<std::size_t> turns_to_sit_out_;
    std::size_t turn_ = 0;
};

}  // namespace moonbeam
