#include "core/solve/prove/boards/board_proof.hpp"

#include "core/solve/puzzle/leeway.hpp"

namespace moonbeam {
namespace {

// A case settles all of the light, and a piece that it leaves in the tray could only go where none falls. In
// a level that changes by itself, other light could come later.
bool leaves_a_piece_unused(const Trial& trial, const Trace& light) {
    const Puzzle& puzzle = trial.puzzle();
    const std::optional<ObjectIndex> unused = trial.unused_piece(light);
    return unused && puzzle.level().objects[*unused].is_solid() && !puzzle.is_timed();
}

// Goes on to the next way of sharing the places out among twins. False once they are as they began.
bool next_order(std::vector<std::vector<std::size_t>>& twins) {
    return std::ranges::any_of(twins, [](std::vector<std::size_t>& order) {
        return std::next_permutation(order.begin(), order.end());
    });
}

}  // namespace

BoardProof::BoardProof(Board& board, Demand demand, std::size_t most_moves, CaseWalk::Filter filter)
    : board_(board), demand_(std::move(demand)), walk_(board, most_moves, std::move(filter)) {}

std::optional<BoardProof::Sample> BoardProof::sample(std::span<const std::vector<std::size_t>> twins) {
    Candidates& candidates = board_.candidates;
    Sample sample{board_.puzzle.start(), board_.puzzle.start()};
    for (Pose& pose : sample.in_the_light.poses) pose.on_board = false;
    std::vector<std::size_t> used(candidates.sorts().size());
    for (const Candidates::Id id : walk_.placed()) {
        const std::uint32_t sort = candidates[id].sort;
        const std::size_t piece = twins[sort][used[sort]++];
        sample.arrangement.poses[piece] = sample.in_the_light.poses[piece] = candidates[id].pose;
    }
    std::vector<Candidates::Id> unlit;
    std::vector<const Candidates::Sort*> in_the_way;
    for (const Candidates::Sort& sort : candidates.sorts()) {
        if (!sort.starts_on_board || used[candidates[sort.first].sort] > 0) continue;
        if (walk_.is_open(sort.first)) {
            unlit.push_back(sort.first);
        } else {
            in_the_way.push_back(&sort);
        }
    }
    if (in_the_way.size() > walk_.moves_left()) return std::nullopt;
    sample.has_parked_piece = !in_the_way.empty();
    const auto is_free = [&](Candidates::Id id) {
        return walk_.is_open(id) && std::ranges::none_of(unlit, [&](Candidates::Id other) {
                   return std::ranges::binary_search(candidates.clashes_of(id), other);
               });
    };
    for (const Candidates::Sort* sort : in_the_way) {
        Candidates::Id id = sort->first;
        while (id < sort->end && !is_free(id)) ++id;
        if (id == sort->end) {
            leave_out({Obstacle::Cause::many_cases});
            return std::nullopt;
        }
        unlit.push_back(id);
        sample.arrangement.poses[sort->pieces.front()] = candidates[id].pose;
    }
    return sample;
}

std::optional<Arrangement> BoardProof::judge(const Sample& sample, Trial& trial, Meter& meter) {
    const Puzzle& puzzle = board_.puzzle;
    const bool wins = trial.wins(sample.arrangement);
    const Trace& light = trial.light();
    if (!light.is_whole()) leave_out({Obstacle::Cause::long_light});
    if (!wins) {
        if (leaves_a_piece_unused(trial, light)) return std::nullopt;
        // A piece that the light does not meet could make way, so only the others can rule the case out.
        trial.arrange(sample.in_the_light);
        if (!has_piece_out_of_reach(trial)) leave_out({Obstacle::Cause::timing});
        return std::nullopt;
    }
    // A trial sees one state of the gates, and the game may win in another, by another route.
    if (puzzle.is_timed() && std::ranges::any_of(demand_.breaches, &Breach::is_about_light) &&
        (walk_.states_that_may_win() > 1 || !trial.confirm(sample.arrangement, meter)))
        leave_out({Obstacle::Cause::timing});
    if (!demand_.is_met_by(puzzle, sample.arrangement, route_of(puzzle, light))) return std::nullopt;
    const Arrangement lean = without_idle_moves(trial, sample.arrangement);
    std::optional<Arrangement> found = demand_.case_in(trial, sample.arrangement, lean);
    if (!trial.confirm(found.value_or(lean), meter)) {
        leave_out({Obstacle::Cause::timing});
        return std::nullopt;
    }
    // Its simpler form is another case. With a piece parked elsewhere, though, no move might be idle.
    if (sample.has_parked_piece && lean.poses != sample.arrangement.poses)
        leave_out({Obstacle::Cause::detour});
    return found;
}

std::optional<Arrangement> BoardProof::judge_case(Trial& trial, Meter& meter) {
    constexpr std::size_t most_orders = 720;
    std::vector<std::vector<std::size_t>> twins;
    for (const Candidates::Sort& sort : board_.candidates.sorts()) twins.push_back(sort.pieces);
    for (std::size_t orders = 0; orders < most_orders; ++orders) {
        const std::optional<Sample> next = sample(twins);
        if (!next) return std::nullopt;
        if (std::optional<Arrangement> found = judge(*next, trial, meter)) return found;
        if (!walk_.has_tie() || !next_order(twins)) return std::nullopt;
    }
    leave_out({Obstacle::Cause::many_cases});
    return std::nullopt;
}

std::optional<Arrangement> BoardProof::advance(Trials& trials, Meter& meter) {
    constexpr std::size_t steps_of_a_try = 64;
    constexpr std::size_t steps_between_checks = 4 * steps_of_a_try;
    constexpr std::size_t work_of_a_batch = 512;
    std::optional<Arrangement> found;
    for (const std::size_t end = meter.done() + work_of_a_batch;
         meter.done() < end && !found && !finished();) {
        stop_if_asked();
        const std::size_t casts = board_.graph.casts();
        std::size_t steps = steps_between_checks;
        switch (board_.graph.is_full() ? CaseWalk::Halt::done : walk_.next(steps)) {
            case CaseWalk::Halt::may_win: found = judge_case(trials.front(), meter); break;
            case CaseWalk::Halt::uncertain: leave_out({Obstacle::Cause::too_close}); break;
            case CaseWalk::Halt::long_light: leave_out({Obstacle::Cause::long_light}); break;
            case CaseWalk::Halt::out_of_steps: break;
            case CaseWalk::Halt::done:
                if (board_.graph.is_full()) leave_out({Obstacle::Cause::many_cases});
                finish();
        }
        meter.add(std::max<std::size_t>(1, (steps_between_checks - steps) / steps_of_a_try) +
                  board_.graph.casts() - casts + trials.front().take_work());
        count_cases(walk_.take_cases());
    }
    return found;
}

}  // namespace moonbeam
