#include "core/solve/solver.hpp"

#include "core/solve/prove/enumeration.hpp"
#include "core/solve/prove/prover.hpp"

namespace moonbeam {
namespace {

// Fair before unfair, then by fewest moves, then by room.
std::tuple<bool, std::size_t, double> rank_of(const Win& win) {
    const double room = tightest_pixels(win.leeways);
    return {room < least_fair_pixels, win.moves.size(), -room};
}

bool has_time_to_fill_its_houses(const Level& level) {
    const std::optional<Tick> deadline = deadline_of(level);
    return !deadline || longest_hold(level) <= *deadline;
}

Win win_without_leeways(Trial& trial, Arrangement arrangement, Tick won_at) {
    if (!trial.wins(arrangement)) arrangement.moment = won_at;
    trial.arrange(arrangement);
    const Trace trace = trial.light();
    return {arrangement, trial.puzzle().moves_to(arrangement), won_at, route_of(trial.puzzle(), trace),
            useful_legs(trace)};
}

// What stands in for a win if its polishing is stopped. It is made on a copy of the trial, so that its work
// is not counted.
std::optional<Win> rough_win(Trial trial, const Arrangement& found, Meter& meter) {
    const std::optional<Tick> won_at = trial.confirm(found, meter);
    if (!won_at) return std::nullopt;
    return win_without_leeways(trial, found, *won_at);
}

// `answer` is the best so far at every moment.
void search_for_win(const Puzzle& puzzle, Meter& meter, Solving& answer) {
    // After the first win, this much more goes into finding one with more room.
    constexpr std::size_t work_for_a_better = 6000;
    Trials trials = make_trials(puzzle, meter.effort());
    Trial& trial = trials.front();
    if (std::optional<Win> idle = confirmed(trial, puzzle.start(), meter)) {
        answer = {SolveResult::solved, std::move(idle)};
        return;
    }
    const Landmarks landmarks(puzzle);
    Exploration exploration(puzzle, landmarks, puzzle.pieces().size(), meter.effort().seed);
    Enumeration enumeration(puzzle);
    bool has_polished_win = false;
    bool can_be_won = false;  // Even if the search is cancelled before the win is ready.
    std::size_t enough = std::numeric_limits<std::size_t>::max();
    const auto offer = [&](const Arrangement& found) {
        if (!answer.win) {
            if (std::optional<Win> rough = rough_win(trial, found, meter))
                answer = {SolveResult::solved, std::move(rough)};
        }
        std::optional<Win> win = polished(trial, found, meter);
        if (!win) return;
        if (!has_polished_win) enough = meter.done() + work_for_a_better;
        if (!has_polished_win || rank_of(*win) < rank_of(*answer.win))
            answer = {SolveResult::solved, std::move(win)};
        has_polished_win = true;
    };
    // Most puzzles are solved before a prover would be set up.
    constexpr std::size_t work_before_proving = 2048;
    const std::size_t first_work = meter.done();
    std::optional<Prover> prover;
    while (meter.done() < enough && !meter.spent()) {
        if (const std::optional<Arrangement> found = enumeration.advance(trial, meter)) {
            can_be_won = true;
            offer(*found);
        }
        if (enumeration.finished() && enumeration.covered_all()) break;
        if (const std::vector<Find> finds = exploration.advance(trials, meter); !finds.empty())
            offer(finds.front().arrangement);
        if (answer.win || (meter.done() - first_work < work_before_proving && !puzzle.pieces().empty()))
            continue;
        if (!prover) prover.emplace(puzzle, any_win());
        while (!answer.win && prover->is_due(meter) && !meter.spent()) {
            if (const std::optional<Arrangement> found = prover->advance(trials, meter)) offer(*found);
        }
        if (prover->has_proved_none() || puzzle.pieces().empty()) break;
    }
    if (answer.win) return find_other_ranges(trial, answer.win->arrangement, answer.win->leeways, meter);
    if ((enumeration.covered_all() && !can_be_won) || (prover && prover->has_proved_none()))
        answer.result = SolveResult::impossible;
}

}  // namespace

Trials make_trials(const Puzzle& puzzle, const Effort& effort) {
    // A batch has too little work for more.
    constexpr std::size_t most_threads = 64;
    return Trials(std::clamp<std::size_t>(effort.threads, 1, most_threads), Trial(puzzle));
}

std::optional<Win> confirmed(Trial& trial, Arrangement arrangement, Meter& meter) {
    const std::optional<Tick> won_at = trial.confirm(arrangement, meter);
    meter.add(trial.take_work());
    if (!won_at) return std::nullopt;
    Win win = win_without_leeways(trial, std::move(arrangement), *won_at);
    until_stopped([&] { win.leeways = leeways_of(trial, win.arrangement, meter); });
    return win;
}

std::optional<Win> polished(Trial& trial, const Arrangement& found, Meter& meter) {
    std::optional<Win> win = confirmed(
        trial, without_idle_moves(trial, centred(trial, without_idle_moves(trial, found), meter)), meter);
    return win ? win : confirmed(trial, found, meter);
}

Solving solve(const Puzzle& puzzle, Meter& meter) {
    if (is_sandbox(puzzle.level()) || !has_time_to_fill_its_houses(puzzle.level()))
        return {SolveResult::impossible};
    Solving answer;
    until_stopped([&] { search_for_win(puzzle, meter, answer); });
    return answer;
}

}  // namespace moonbeam
