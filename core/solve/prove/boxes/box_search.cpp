#include "core/solve/prove/boxes/box_search.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t box_tasks_of_a_batch = 32;

}  // namespace

BoxSearch::BoxSearch(const Puzzle& puzzle, const WantedWins& wanted)
    : puzzle_(puzzle), wanted_(wanted), goals_(puzzle.level()), boxes_(puzzle) {}

void BoxSearch::start(std::span<const PoseBox> first, BoxAim aim) {
    waiting_.assign(first.begin(), first.end());
    aim_ = aim;
}

void BoxSearch::drop(std::size_t question) {
    std::erase_if(waiting_, [&](const PoseBox& box) { return box.question == question; });
}

// What the light does not come near stays where it starts, if the box lets it.
Arrangement BoxSearch::middle_of(const PoseBox& box, std::uint64_t lit_pieces) const {
    Arrangement arrangement = puzzle_.start();
    for (std::size_t piece = 0; piece < box.pieces.size(); ++piece) {
        if ((lit_pieces & BoxJudge::mark_of(piece)) != 0 || !boxes_.holds_start(piece, box.pieces[piece]))
            arrangement.poses[piece] = boxes_.middle(piece, box.pieces[piece]);
    }
    arrangement.moment = boxes_.clocks().tick_among(box.times);
    return arrangement;
}

bool BoxSearch::is_hit(Trial& trial, const Arrangement& arrangement, std::size_t pattern, BoxAim aim) const {
    if (boxes_.clocks().size() == 0)
        return trial.wins(arrangement) &&
               wanted_.includes(puzzle_, arrangement, route_of(puzzle_, trial.light()));
    const Trace& light = trial.light_of(arrangement);
    if (aim == BoxAim::win ? !light.meets_goals() || trial.unused_piece(light) : !light.all_houses_lit())
        return false;
    for (std::size_t piece = 0; piece < arrangement.poses.size(); ++piece) {
        if (!trial.is_legal(piece)) return false;
    }
    return !wanted_.patterns[pattern].rules_out(route_of(puzzle_, light));
}

BoxSearch::Task BoxSearch::worked_on(Task task, BoxJudge& judge, Trial& trial) const {
    constexpr std::size_t work_of_a_task = 160;
    while (!task.boxes.empty() && task.work < work_of_a_task && !task.finding) {
        const PoseBox box = std::move(task.boxes.back());
        task.boxes.pop_back();
        task.untouched = std::min(task.untouched, task.boxes.size());
        ++task.cases;
        const BoxJudge::Judgement judgement = judge.judge(box, wanted_.patterns[box.pattern], aim_);
        task.work += judge.take_work();
        if (!judgement.may_win) continue;
        if (judgement.is_worth_a_try || !judgement.axis) {
            Arrangement middle = middle_of(box, judgement.lit_pieces);
            if (is_hit(trial, middle, box.pattern, aim_)) task.finding = {box.question, std::move(middle)};
            task.work += trial.take_work();
        }
        if (task.finding) break;
        if (!judgement.axis) {
            task.finding = {box.question, std::nullopt, judgement.obstacle};
            break;
        }
        for (PoseBox& half : boxes_.halves(box, *judgement.axis)) task.boxes.push_back(std::move(half));
    }
    return task;
}

std::vector<BoxSearch::Task> BoxSearch::hand_out() {
    constexpr std::size_t most_waiting_ranges = 1'500'000;
    // Most boxes are dropped at once, so a task needs several for the threads to have even work.
    constexpr std::size_t most_boxes_of_a_task = 16;
    // The oldest boxes are the largest, so a wide win is found soon. When memory runs short, the newest are
    // taken.
    const bool is_crowded =
        waiting_.size() * (puzzle_.pieces().size() + boxes_.clocks().size() + 1) > most_waiting_ranges;
    std::vector<Task> tasks(std::min(box_tasks_of_a_batch, waiting_.size()));
    const std::size_t count =
        std::min(waiting_.size(), tasks.size() * (is_crowded ? 1 : most_boxes_of_a_task));
    const auto first = is_crowded ? waiting_.end() - static_cast<std::ptrdiff_t>(count) : waiting_.begin();
    for (std::size_t i = count; i-- > 0;) {
        Task& task = tasks[i % tasks.size()];
        task.boxes.push_back(std::move(first[static_cast<std::ptrdiff_t>(i)]));
        ++task.untouched;
    }
    waiting_.erase(first, first + static_cast<std::ptrdiff_t>(count));
    return tasks;
}

std::vector<BoxSearch::Finding> BoxSearch::advance(Trials& trials, Meter& meter) {
    while (judges_.size() < std::min(trials.size(), box_tasks_of_a_batch))
        judges_.emplace_back(puzzle_, goals_, boxes_);
    // The tasks' own work must not include any that was done before, on whichever thread takes them.
    meter.add(1 + trials.front().take_work());
    std::vector<Task> tasks = hand_out();
    parallel_for(tasks.size(), judges_.size(), [&](std::size_t thread, std::size_t i) {
        tasks[i] = worked_on(std::move(tasks[i]), judges_[thread], trials[thread]);
    });
    std::vector<Finding> findings;
    for (Task& task : tasks) {
        meter.add(task.work);
        cases_ += task.cases;
        for (std::size_t i = 0; i < task.boxes.size(); ++i)
            waiting_.insert(i < task.untouched ? waiting_.begin() : waiting_.end(), std::move(task.boxes[i]));
        if (task.finding) findings.push_back(std::move(*task.finding));
    }
    return findings;
}

}  // namespace moonbeam
