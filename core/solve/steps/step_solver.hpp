#pragma once

#include "core/solve/steps/play_search.hpp"

namespace moonbeam {

/// Whether moves one after the other can do what placing the pieces and waiting cannot.
bool may_need_steps(const Puzzle& puzzle);

/// Finds a win in several steps, and goes on to wins with fewer, and to a few more with as many.
class StepSolver {
public:
    StepSolver(const Puzzle& puzzle, const Landmarks& landmarks, Meter& meter);

    /// What it gives is boiled down, and has no leeways yet.
    std::optional<Win> advance(Trials& trials, Meter& meter);
    bool has_proved_none() const { return any_.has_proved_none(); }
    /// Whether it has a win, and nothing better is to be had from it.
    bool is_content() const;

private:
    const Puzzle& puzzle_;
    const Landmarks& landmarks_;
    StillQuestions questions_;
    PlaySearch any_;
    std::optional<PlaySearch> shorter_;
    std::optional<std::size_t> fewest_steps_;
    std::size_t wins_played_ = 0;  ///< Since the one that has `fewest_steps_`.
    std::size_t turn_ = 0;
};

}  // namespace moonbeam
