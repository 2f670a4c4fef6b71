#pragma once

#include "core/solve/steps/plan_search.hpp"
#include "core/solve/steps/play_proof.hpp"

namespace moonbeam {

/// Looks for steps that win from a moment of a play, and tries to prove that there are none, by turns.
class PlaySearch {
public:
    /// In `start`, the pieces are where they begin.
    PlaySearch(StillQuestions& questions, const Landmarks& landmarks, Playthrough start,
               std::optional<std::size_t> most_steps, std::uint64_t seed);

    /// What it gives has won in the real game, though perhaps in more steps than were asked for.
    std::optional<Steps> advance(Trials& trials, Meter& meter);
    bool has_proved_none() const { return proof_ && proof_->has_proved_none(); }

private:
    Playthrough start_;
    std::size_t most_steps_;
    std::optional<PlayProof> proof_;
    PlanSearch search_;
    std::size_t proving_work_ = 0;
    std::size_t other_work_ = 0;
};

}  // namespace moonbeam
