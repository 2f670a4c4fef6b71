#pragma once

#include "core/solve/prove/boards/case_walk.hpp"
#include "core/solve/prove/proof.hpp"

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
        Arrangement in_the_light;  ///< The same without the pieces that the light does not come to.
        /// A piece had to be put out of the light's way, and there may be other places for it.
        bool has_parked_piece = false;
    };

    /// `twins` has the pieces of each sort, in the order in which they take its places.
    std::optional<Sample> sample(std::span<const std::vector<std::size_t>> twins);
    std::optional<Arrangement> judge_case(Trial& trial, Meter& meter);
    std::optional<Arrangement> judge(const Sample& sample, Trial& trial, Meter& meter);

    Board& board_;
    Demand demand_;
    CaseWalk walk_;
};

}  // namespace moonbeam
