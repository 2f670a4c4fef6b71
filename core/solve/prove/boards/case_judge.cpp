#include "core/solve/prove/boards/case_judge.hpp"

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

class CasePlayer {
public:
    CasePlayer(const Board& board, const WantedWins& wanted, const CaseWalk& walk, LaneFindings& findings)
        : board_(board), wanted_(wanted), walk_(walk), findings_(findings) {}

    std::optional<Arrangement> judge_case(Trial& trial, Meter& meter);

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
    std::optional<Arrangement> judge(const Sample& sample, Trial& trial, Meter& meter);

    const Board& board_;
    const WantedWins& wanted_;
    const CaseWalk& walk_;
    LaneFindings& findings_;
};

std::optional<CasePlayer::Sample> CasePlayer::sample(std::span<const std::vector<std::size_t>> twins) {
    const Candidates& candidates = board_.candidates;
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
                   return board_.clashes.between(id, other);
               });
    };
    for (const Candidates::Sort* sort : in_the_way) {
        Candidates::Id id = sort->first;
        while (id < sort->end && !is_free(id)) ++id;
        if (id == sort->end) {
            findings_.leave_out({Obstacle::Cause::many_cases});
            return std::nullopt;
        }
        unlit.push_back(id);
        sample.arrangement.poses[sort->pieces.front()] = candidates[id].pose;
    }
    return sample;
}

std::optional<Arrangement> CasePlayer::judge(const Sample& sample, Trial& trial, Meter& meter) {
    const Puzzle& puzzle = board_.puzzle;
    const bool wins = trial.wins(sample.arrangement);
    const Trace& light = trial.last_light();
    if (!light.is_whole()) findings_.leave_out({Obstacle::Cause::long_light});
    if (!wins) {
        if (leaves_a_piece_unused(trial, light)) return std::nullopt;
        // A piece that the light does not meet could make way, so only the others can rule the case out.
        trial.arrange(sample.in_the_light);
        if (!trial.has_piece_out_of_reach()) findings_.leave_out({Obstacle::Cause::timing});
        return std::nullopt;
    }
    std::optional<bool> is_confirmed;
    // A trial sees one state of the gates, and the game may win in another, by another route.
    if (puzzle.is_timed() && std::ranges::any_of(wanted_.patterns, &WinPattern::is_about_light)) {
        if (walk_.states_that_may_win() <= 1)
            is_confirmed = trial.confirm(sample.arrangement, meter).has_value();
        if (!is_confirmed.value_or(false)) findings_.leave_out({Obstacle::Cause::timing});
    }
    if (!wanted_.includes(puzzle, sample.arrangement, route_of(puzzle, light))) return std::nullopt;
    const Arrangement lean = without_idle_moves(trial, sample.arrangement);
    const bool is_lean = lean.poses == sample.arrangement.poses;
    std::optional<Arrangement> found =
        is_lean ? lean : wanted_.simplest_form_of(trial, sample.arrangement, lean);
    if (!is_lean || !is_confirmed) is_confirmed = trial.confirm(found.value_or(lean), meter).has_value();
    if (!*is_confirmed) {
        findings_.leave_out({Obstacle::Cause::timing});
        return std::nullopt;
    }
    // Its simpler form is another case. With a piece parked elsewhere, though, no move might be idle.
    if (sample.has_parked_piece && !is_lean) findings_.leave_out({Obstacle::Cause::detour});
    return found;
}

std::optional<Arrangement> CasePlayer::judge_case(Trial& trial, Meter& meter) {
    constexpr std::size_t most_orders = 720;
    std::vector<std::vector<std::size_t>> twins;
    for (const Candidates::Sort& sort : board_.candidates.sorts()) twins.push_back(sort.pieces);
    for (std::size_t orders = 0; orders < most_orders; ++orders) {
        const std::optional<Sample> next = sample(twins);
        if (!next) return std::nullopt;
        if (std::optional<Arrangement> found = judge(*next, trial, meter)) return found;
        if (!walk_.has_tie() || !next_order(twins)) return std::nullopt;
    }
    findings_.leave_out({Obstacle::Cause::many_cases});
    return std::nullopt;
}

}  // namespace

void play_case(const Board& board, const WantedWins& wanted, const CaseWalk& walk, Trial& trial, Meter& meter,
               LaneFindings& findings) {
    if (std::optional<Arrangement> win = CasePlayer(board, wanted, walk, findings).judge_case(trial, meter))
        findings.wins.push_back(std::move(*win));
}

}  // namespace moonbeam
