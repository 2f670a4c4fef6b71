#include "core/solve/solver.hpp"

#include <set>

#include "core/solve/prove/methods.hpp"
#include "core/solve/prove/prover.hpp"
#include "core/solve/puzzle/leeway.hpp"
#include "core/solve/search/exploration.hpp"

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
    const std::unique_ptr<Proof> enumeration = enumeration_of(puzzle);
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
        if (const std::optional<Arrangement> found = enumeration->advance(trials, meter)) {
            can_be_won = true;
            offer(*found);
        }
        if (enumeration->covered_all()) break;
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
    if (answer.win) return find_other_ranges(trial, *answer.win, meter);
    if ((enumeration->covered_all() && !can_be_won) || (prover && prover->has_proved_none()))
        answer.result = SolveResult::impossible;
}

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
    until_stopped([&] { search_for_win(puzzle, meter, answer); });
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
