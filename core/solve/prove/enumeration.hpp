#pragma once

#include "core/solve/effort.hpp"
#include "core/solve/puzzle/trial.hpp"

namespace moonbeam {

/// Goes through every case, where pieces have only so many poses. It decides a piece only once the light can
/// reach it, because the others cannot change the light.
class Enumeration {
public:
    explicit Enumeration(const Puzzle& puzzle);

    /// Looks at a batch of cases, and stops early at one that wins in the real game.
    std::optional<Arrangement> advance(Trial& trial, Meter& meter);
    bool finished() const { return finished_; }
    /// Whether it has finished without leaving out any case.
    bool covered_all() const { return finished_ && complete_; }

private:
    struct Options {
        std::optional<std::vector<Pose>> poses;  ///< None if there are too many.
        Bounds reach;
    };
    struct Choice {
        std::size_t piece = 0;
        std::size_t pose = 0;
    };

    std::optional<std::size_t> first_within_reach(const Trace& trace) const;
    void branch_on(std::size_t piece);
    void next_case();

    const Puzzle& puzzle_;
    std::vector<Options> options_;
    std::vector<Choice> choices_;
    std::vector<bool> decided_;
    Arrangement present_;  ///< What is undecided is off the board.
    bool finished_ = false;
    bool complete_ = true;
};

}  // namespace moonbeam
