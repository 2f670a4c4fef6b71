#include <deque>

#include "core/solve/prove/boxes/box_judge.hpp"
#include "core/solve/prove/methods.hpp"

namespace moonbeam {
namespace {

class BoxProof : public Proof {
public:
    BoxProof(const Puzzle& puzzle, WantedWins wanted);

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
    WantedWins wanted_;
    Goals goals_;
    PoseBoxes boxes_;
    std::deque<BoxJudge> judges_;  ///< One for each thread.
    std::deque<PoseBox> waiting_;
    std::size_t given_up_ = 0;
};

BoxProof::BoxProof(const Puzzle& puzzle, WantedWins wanted)
    : puzzle_(puzzle), wanted_(std::move(wanted)), goals_(puzzle.level()), boxes_(puzzle) {
    if (const std::optional<std::vector<PoseBox>> first = boxes_.covering(wanted_)) {
        waiting_.assign(first->begin(), first->end());
    } else {
        leave_out({Obstacle::Cause::many_cases});
    }
}

// What the light does not come near stays where it starts, if the box lets it.
Arrangement BoxProof::middle_of(const PoseBox& box, std::uint64_t lit_pieces) const {
    Arrangement arrangement = puzzle_.start();
    for (std::size_t piece = 0; piece < box.pieces.size(); ++piece) {
        if ((lit_pieces & BoxJudge::mark_of(piece)) != 0 || !boxes_.holds_start(piece, box.pieces[piece]))
            arrangement.poses[piece] = boxes_.middle(piece, box.pieces[piece]);
    }
    return arrangement;
}

void BoxProof::work_on(Task& task, BoxJudge& judge, Trial& trial) const {
    constexpr std::size_t work_of_a_task = 160;
    while (!task.left.empty() && task.work < work_of_a_task && task.wins.empty() && !task.doubt) {
        const PoseBox box = std::move(task.left.back());
        task.left.pop_back();
        ++task.cases;
        const BoxJudge::Judgement judgement = judge.judge(box, wanted_.patterns[box.pattern]);
        task.work += judge.take_work();
        if (!judgement.may_win) continue;
        if (!judgement.lost_the_light || !judgement.axis) {
            const Arrangement middle = middle_of(box, judgement.lit_pieces);
            if (trial.wins(middle) && wanted_.includes(puzzle_, middle, route_of(puzzle_, trial.light())))
                task.wins.push_back(middle);
            task.work += trial.take_work();
        }
        if (!task.wins.empty()) return;
        if (!judgement.axis) {
            task.doubt = judgement.obstacle;
            return;
        }
        for (PoseBox& half : boxes_.halves(box, *judgement.axis)) task.left.push_back(std::move(half));
    }
}

void BoxProof::give_up_on_a_box(const Obstacle& why) {
    // There can be no proof now, but going on for a little may turn up a win.
    constexpr std::size_t most_given_up = 200;
    leave_out(why);
    if (++given_up_ > most_given_up) waiting_.clear();
}

std::optional<Arrangement> BoxProof::advance(Trials& trials, Meter& meter) {
    constexpr std::size_t tasks_of_a_batch = 32;
    constexpr std::size_t most_waiting_ranges = 1'500'000;
    if (finished()) return std::nullopt;
    while (judges_.size() < std::min(trials.size(), tasks_of_a_batch))
        judges_.emplace_back(puzzle_, goals_, boxes_);
    // The oldest boxes are the largest, so a wide win is found soon. When memory runs short, the newest are
    // taken.
    const bool is_crowded = waiting_.size() * (puzzle_.pieces().size() + 1) > most_waiting_ranges;
    std::vector<Task> tasks(std::min(tasks_of_a_batch, waiting_.size()));
    for (Task& task : tasks) {
        task.left.push_back(std::move(is_crowded ? waiting_.back() : waiting_.front()));
        if (is_crowded) {
            waiting_.pop_back();
        } else {
            waiting_.pop_front();
        }
    }
    parallel_for(tasks.size(), judges_.size(), [&](std::size_t thread, std::size_t i) {
        work_on(tasks[i], judges_[thread], trials[thread]);
    });
    std::optional<Arrangement> found;
    for (Task& task : tasks) {
        meter.add(task.work);
        count_cases(task.cases);
        std::ranges::move(task.left, std::back_inserter(waiting_));
        if (task.doubt) give_up_on_a_box(*task.doubt);
        if (task.wins.empty() || found) continue;
        found = wanted_.simplest_form_of(trials.front(), task.wins.front());
        if (found && trials.front().confirm(*found, meter)) continue;
        give_up_on_a_box({found ? Obstacle::Cause::timing : Obstacle::Cause::detour});
        found.reset();
    }
    // The rest of a box with a win in it has not been looked at.
    if (found) leave_out({Obstacle::Cause::many_cases});
    meter.add(1 + trials.front().take_work());
    if (waiting_.empty()) finish();
    return found;
}

}  // namespace

std::unique_ptr<Proof> proof_by_boxes(const Puzzle& puzzle, const WantedWins& wanted) {
    return std::make_unique<BoxProof>(puzzle, wanted);
}

}  // namespace moonbeam
