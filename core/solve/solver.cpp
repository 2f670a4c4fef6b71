#include "core/solve/solver.hpp"

#include <set>

#include "core/solve/plays/stepped_win.hpp"
#include "core/solve/prove/methods.hpp"
#include "core/solve/prove/prover.hpp"
#include "core/solve/puzzle/leeway.hpp"
#include "core/solve/search/exploration.hpp"
#include "core/solve/steps/step_solver.hpp"

namespace moonbeam {
namespace {

// By fewest steps, then fair before unfair, then by fewest pieces, then by slack.
std::tuple<std::size_t, bool, bool, std::size_t, double> rank_of(const Win& win) {
    return {win.step_count(), !win.steps.empty(), win.slack() < 1, win.pieces(), -win.slack()};
}

bool has_time_to_fill_its_houses(const Level& level) {
    const std::optional<Tick> deadline = deadline_of(level);
    return !deadline || longest_hold(level) <= *deadline;
}

// What stands in for a win if its polishing is stopped. It is made on a copy of the trial, so that its work
// is not counted.
std::optional<Win> rough_win(Trial trial, const Arrangement& found, Meter& meter) {
    const std::optional<Tick> won_at = trial.confirm(found, meter);
    if (!won_at) return std::nullopt;
    return win_without_leeways(trial, found, *won_at);
}

// Lets the searches and the proofs take turns. `answer` is the best so far at every moment.
class WinSearch {
public:
    WinSearch(const Puzzle& puzzle, Meter& meter, Solving& answer)
        : puzzle_(puzzle), meter_(meter), answer_(answer), trials_(make_trials(puzzle, meter.effort())) {}

    void run() {
        Trial& trial = trials_.front();
        if (std::optional<Win> idle = confirmed(trial, puzzle_.start(), meter_)) {
            answer_ = {SolveResult::solved, std::move(idle)};
        } else {
            search();
        }
        if (!answer_.win || !answer_.win->steps.empty()) return;
        // A trial knows nothing of the ways by which switches were set off before the gates came to rest.
        if (std::optional<Win> played =
                puzzle_.remembers() ? win_of(trial, answer_.win->moves, meter_) : std::nullopt)
            answer_.win = std::move(played);
        find_other_ranges(trial, *answer_.win, meter_);
    }

private:
    void search() {
        // Most puzzles are solved before a prover would be set up.
        constexpr std::size_t work_before_proving = 2048;
        const Landmarks landmarks(puzzle_);
        Exploration exploration(puzzle_, landmarks, puzzle_.pieces().size(), meter_.effort().seed);
        const std::unique_ptr<Proof> enumeration = enumeration_of(puzzle_);
        std::optional<Prover> prover;
        std::optional<StepSolver> steps;
        bool can_be_won = false;  // Even if the search is cancelled before the win is ready.
        const std::size_t first_work = meter_.done();
        while (meter_.done() < enough_ && !meter_.spent()) {
            if (const std::optional<Arrangement> found = enumeration->advance(trials_, meter_)) {
                can_be_won = true;
                offer(*found);
            }
            if (enumeration->covered_all()) break;
            if (const std::vector<Find> finds = exploration.advance(trials_, meter_); !finds.empty())
                offer(finds.front().arrangement);
            if (needs_no_steps() ||
                (meter_.done() - first_work < work_before_proving && !puzzle_.pieces().empty()))
                continue;
            if (!prover) prover.emplace(puzzle_, any_win());
            while (!needs_no_steps() && prover->is_due(meter_) && !meter_.spent()) {
                if (const std::optional<Arrangement> found = prover->advance(trials_, meter_)) offer(*found);
            }
            if (prover->has_proved_none() || puzzle_.pieces().empty()) break;
            while (are_steps_due(*prover, meter_.done() - first_work)) {
                if (!steps) steps.emplace(puzzle_, landmarks, meter_);
                if (steps->has_proved_none() || steps->is_content()) break;
                take_steps(*steps);
            }
            if (steps && (steps->has_proved_none() || (steps->is_content() && puzzle_.remembers()))) break;
        }
        if (!answer_.win && ((enumeration->covered_all() && !can_be_won) ||
                             (prover && prover->has_proved_none()) || (steps && steps->has_proved_none())))
            answer_.result = SolveResult::impossible;
    }

    bool needs_no_steps() const { return answer_.win && answer_.win->steps.empty(); }

    // Without a switch that remembers, few levels need steps, so placing the pieces has a head start.
    bool are_steps_due(const Prover& prover, std::size_t work) {
        constexpr std::size_t head_start = 20'000;
        if (needs_no_steps() || meter_.done() >= enough_ || meter_.spent() || !may_need_steps(puzzle_))
            return false;
        if (puzzle_.remembers() || prover.finished()) return 4 * step_work_ <= 3 * work;
        return work > head_start && 4 * step_work_ <= work - head_start;
    }

    void keep(Win win) {
        if (!has_polished_win_ || rank_of(win) < rank_of(*answer_.win))
            answer_ = {SolveResult::solved, std::move(win)};
        has_polished_win_ = true;
    }

    void offer(const Arrangement& found) {
        // After the first win, this much more goes into finding one with more room.
        constexpr std::size_t work_for_a_better = 6000;
        if (!answer_.win) {
            if (std::optional<Win> rough = rough_win(trials_.front(), found, meter_))
                answer_ = {SolveResult::solved, std::move(rough)};
        }
        std::optional<Win> win = polished(trials_.front(), found, meter_);
        if (!win) return;
        enough_ = std::min(enough_, meter_.done() + work_for_a_better);
        keep(std::move(*win));
    }

    void take_steps(StepSolver& steps) {
        constexpr std::size_t work_for_fewer_steps = 60'000;
        const std::size_t before = meter_.done();
        if (std::optional<Win> win = steps.advance(trials_, meter_)) {
            const bool is_shorter = !answer_.win || win->step_count() < answer_.win->step_count();
            if (!answer_.win) answer_ = {SolveResult::solved, win};
            if (is_shorter || !meter_.spent()) keep(with_leeways(trials_.front(), std::move(*win), meter_));
            if (is_shorter) enough_ = meter_.done() + work_for_fewer_steps;
        }
        step_work_ += meter_.done() - before;
    }

    const Puzzle& puzzle_;
    Meter& meter_;
    Solving& answer_;
    Trials trials_;
    bool has_polished_win_ = false;
    std::size_t enough_ = std::numeric_limits<std::size_t>::max();
    std::size_t step_work_ = 0;
};

// The same for all arrangements whose useful light covers the same ground.
std::vector<std::array<std::int64_t, 4>> path_of_light(const Trace& trace) {
    constexpr double places_per_unit = 1000;
    const auto rounded = [](double value) -> std::int64_t { return std::llround(value * places_per_unit); };
    std::vector<std::array<std::int64_t, 4>> path;
    const std::vector<Leg> legs = useful_legs(trace);
    for (auto leg = legs.begin(); leg != legs.end(); ++leg) {
        const Vec2 from = leg->from;
        while (leg->event == Event::pass && leg + 1 != legs.end() && leg[1].from == leg->to &&
               leg[1].direction == leg->direction)
            ++leg;
        path.push_back({rounded(from.x), rounded(from.y), rounded(leg->to.x), rounded(leg->to.y)});
    }
    std::ranges::sort(path);
    path.erase(std::unique(path.begin(), path.end()), path.end());
    return path;
}

}  // namespace

Solving solve(const Puzzle& puzzle, Meter& meter) {
    if (is_sandbox(puzzle.level()) || !has_time_to_fill_its_houses(puzzle.level()))
        return {SolveResult::impossible};
    Solving answer;
    until_stopped([&] { WinSearch(puzzle, meter, answer).run(); });
    return answer;
}

std::optional<std::size_t> fewest_pieces(const Puzzle& puzzle, std::size_t known, Meter& meter) {
    std::optional<std::size_t> fewest;
    until_stopped([&] {
        Trials trials = make_trials(puzzle, meter.effort());
        while (known > 0) {
            Prover prover(puzzle, wins_with_at_most(puzzle, known - 1));
            const std::optional<Arrangement> found =
                prover.next_win(trials, meter, [&] { return !meter.spent(); });
            if (prover.has_proved_none()) break;
            if (!found) return;
            known = puzzle.pieces_moved(*found);
        }
        fewest = known;
    });
    return fewest;
}

std::optional<SolutionCount> count_solutions(const Puzzle& puzzle, Meter& meter) {
    constexpr std::size_t most_counted = 1000;
    std::optional<SolutionCount> count;
    until_stopped([&] {
        Prover prover(puzzle, any_win());
        if (!prover.lists_wins()) return;
        count.emplace();
        Trials trials = make_trials(puzzle, meter.effort());
        std::set<std::vector<std::array<std::int64_t, 4>>> paths;
        const auto goes_on = [&] { return paths.size() < most_counted && !meter.spent(); };
        while (const std::optional<Arrangement> found = prover.next_win(trials, meter, goes_on)) {
            if (paths.insert(path_of_light(trials.front().light_of(*found))).second)
                count->found.push_back(*found);
        }
        count->is_all = prover.covered_all();
    });
    return count;
}

}  // namespace moonbeam
