#pragma once

#include <memory>

#include "core/solve/prove/proof.hpp"

namespace moonbeam {

/// Finds one of the wanted wins, or proves that there is none. It works in small steps, so that it can
/// take turns with a search.
class Prover {
public:
    Prover(const Puzzle& puzzle, WantedWins wanted);

    /// What it gives has been won in the real game. It can go on afterwards, and may give the same again.
    std::optional<Arrangement> advance(Trials& trials, Meter& meter);

    /// Advances to the next win. Nothing if it finishes first, or once `goes_on()` is false.
    template <class GoesOn>
    std::optional<Arrangement> next_win(Trials& trials, Meter& meter, const GoesOn& goes_on) {
        std::optional<Arrangement> win;
        while (!win && !finished() && goes_on()) win = advance(trials, meter);
        return win;
    }

    /// Timed moves that win in the real game and may be one of the wanted wins. Empty if it has none.
    std::vector<Move> take_play();

    bool finished() const;
    /// Whether it has finished without leaving out any case.
    bool covered_all() const;
    bool has_proved_none() const { return covered_all() && !has_found_; }
    /// Whether it has a fair chance of a proof, given time.
    bool is_hopeful() const;
    /// Whether it goes on past each win, as it does on a board.
    bool lists_wins() const;
    /// Whether it has had less than its share of the work since it began. The share is small if it has no
    /// hope.
    bool is_due(const Meter& meter) const;
    /// What stands in the way of a proof, for as long as there is none.
    Obstacle obstacle() const;
    std::size_t cases() const;

private:
    std::optional<ObjectIndex> piece_that_goes_anywhere() const;

    const Puzzle& puzzle_;
    WantedWins wanted_;
    std::optional<Obstacle> refusal_;
    std::vector<std::unique_ptr<Proof>> proofs_;  ///< They take turns, and any one of them is enough.
    bool has_found_ = false;
    std::optional<std::size_t> began_at_;
    std::size_t work_ = 0;
};

}  // namespace moonbeam
