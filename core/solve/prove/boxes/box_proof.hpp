#pragma once

#include <deque>

#include "core/solve/prove/boxes/box_judge.hpp"

namespace moonbeam {

/// Covers all arrangements with boxes. A box whose light cannot win is dropped; any other has its middle
/// played, and is halved.
class BoxProof : public Proof {
public:
    BoxProof(const Puzzle& puzzle, Demand demand);

    std::optional<Arrangement> advance(Trials& trials, Meter& meter) override;

private:
    /// The work on one box of a batch.
    struct Task {
        std::vector<PoseBox> left;
        std::vector<Arrangement> wins;
        std::optional<Obstacle> doubt;
        std::size_t cases = 0;
        std::size_t work = 0;
    };

    void work_on(Task& task, BoxJudge& judge, Trial& trial) const;
    Arrangement middle_of(const PoseBox& box, std::uint64_t lit_pieces) const;
    void give_up_on_a_box(const Obstacle& why);

    const Puzzle& puzzle_;
    Demand demand_;
    Goals goals_;
    PoseBoxes boxes_;
    std::deque<BoxJudge> judges_;  ///< One for each thread.
    std::deque<PoseBox> waiting_;
    std::size_t given_up_ = 0;
};

}  // namespace moonbeam
