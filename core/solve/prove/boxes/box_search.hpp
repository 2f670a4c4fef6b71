#pragma once

#include <deque>
#include <utility>

#include "core/solve/prove/boxes/box_judge.hpp"

namespace moonbeam {

/// Drops the boxes whose light cannot do what is aimed at. Any other has its middle tried, and is halved.
class BoxSearch {
public:
    /// A box that could not be dropped. The rest of it is not looked at.
    struct Finding {
        std::size_t question = 0;
        /// It does what is aimed at. In a level that moves, that is known only for its moment.
        std::optional<Arrangement> hit;
        Obstacle doubt;  ///< Without a hit, why halving does not help.
    };

    BoxSearch(const Puzzle& puzzle, const WantedWins& wanted);

    const PoseBoxes& boxes() const { return boxes_; }

    /// Forgets the boxes that were waiting.
    void start(std::span<const PoseBox> first, BoxAim aim);
    bool is_done() const { return waiting_.empty(); }
    void drop(std::size_t question);
    /// Works on one batch, on all threads.
    std::vector<Finding> advance(Trials& trials, Meter& meter);
    std::size_t take_cases() { return std::exchange(cases_, 0); }

    /// Whether the arrangement is a hit at its moment.
    bool is_hit(Trial& trial, const Arrangement& arrangement, std::size_t pattern, BoxAim aim) const;

private:
    /// One thread's share of a batch.
    struct Task {
        std::vector<PoseBox> boxes;  ///< The last is taken first.
        std::size_t untouched = 0;   ///< How many of those are as they were handed out.
        std::optional<Finding> finding;
        std::size_t cases = 0;
        std::size_t work = 0;
    };

    std::vector<Task> hand_out();
    Task worked_on(Task task, BoxJudge& judge, Trial& trial) const;
    Arrangement middle_of(const PoseBox& box, std::uint64_t lit_pieces) const;

    const Puzzle& puzzle_;
    const WantedWins& wanted_;
    Goals goals_;
    PoseBoxes boxes_;
    std::deque<BoxJudge> judges_;  ///< One for each thread.
    std::deque<PoseBox> waiting_;
    BoxAim aim_ = BoxAim::win;
    std::size_t cases_ = 0;
};

}  // namespace moonbeam
