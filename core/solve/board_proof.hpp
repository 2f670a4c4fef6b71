#pragma once

#include "core/solve/case_walk.hpp"
#include "core/solve/proof.hpp"

namespace moonbeam {

/// Goes through every case of a board.
class BoardProof : public Proof {
public:
    /// With a filter that leaves out cases that might win, it is only a search.
    BoardProof(Board& board, Demand demand, std::size_t most_moves, CaseWalk::Filter filter = {});

    std::optional<Arrangement> advance(Trials& trials, Meter& meter) override;

private:
    /// One arrangement of the present case.
    struct Sample {
        Arrangement arrangement;
        /// A piece had to be put out of the light's way, and there may be other places for it.
        bool has_parked_piece = false;
    };

    std::optional<Sample> sample();
    std::optional<Arrangement> judge(const Sample& sample, Trial& trial, Meter& meter);

    Board& board_;
    Demand demand_;
    CaseWalk walk_;
};

}  // namespace moonbeam
