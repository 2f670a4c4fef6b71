#include <bit>

#include "core/solve/prove/boards/case_walk.hpp"
#include "core/solve/prove/methods.hpp"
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

// Walks through the cases of a board, and plays those that may win.
class CaseSearch : public Proof {
public:
    /// With a filter that leaves out cases that might win, it is only a search.
    CaseSearch(Board& board, WantedWins wanted, std::size_t most_moves, CaseWalk::Filter filter)
        : board_(board), wanted_(std::move(wanted)), walk_(board, most_moves, std::move(filter)) {}

    std::optional<Arrangement> advance(Trials& trials, Meter& meter) override;

protected:
    Board& walked_board() const { return board_; }
    const WantedWins& wanted_wins() const { return wanted_; }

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
    WantedWins wanted_;
    CaseWalk walk_;
};

std::optional<CaseSearch::Sample> CaseSearch::sample(std::span<const std::vector<std::size_t>> twins) {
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

std::optional<Arrangement> CaseSearch::judge(const Sample& sample, Trial& trial, Meter& meter) {
    const Puzzle& puzzle = board_.puzzle;
    const bool wins = trial.wins(sample.arrangement);
    const Trace& light = trial.light();
    if (!light.is_whole()) leave_out({Obstacle::Cause::long_light});
    if (!wins) {
        if (leaves_a_piece_unused(trial, light)) return std::nullopt;
        // A piece that the light does not meet could make way, so only the others can rule the case out.
        trial.arrange(sample.in_the_light);
        if (!trial.has_piece_out_of_reach()) leave_out({Obstacle::Cause::timing});
        return std::nullopt;
    }
    // A trial sees one state of the gates, and the game may win in another, by another route.
    if (puzzle.is_timed() && std::ranges::any_of(wanted_.patterns, &WinPattern::is_about_light) &&
        (walk_.states_that_may_win() > 1 || !trial.confirm(sample.arrangement, meter)))
        leave_out({Obstacle::Cause::timing});
    if (!wanted_.includes(puzzle, sample.arrangement, route_of(puzzle, light))) return std::nullopt;
    const Arrangement lean = without_idle_moves(trial, sample.arrangement);
    std::optional<Arrangement> found = wanted_.simplest_form_of(trial, sample.arrangement, lean);
    if (!trial.confirm(found.value_or(lean), meter)) {
        leave_out({Obstacle::Cause::timing});
        return std::nullopt;
    }
    // Its simpler form is another case. With a piece parked elsewhere, though, no move might be idle.
    if (sample.has_parked_piece && lean.poses != sample.arrangement.poses)
        leave_out({Obstacle::Cause::detour});
    return found;
}

std::optional<Arrangement> CaseSearch::judge_case(Trial& trial, Meter& meter) {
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

std::optional<Arrangement> CaseSearch::advance(Trials& trials, Meter& meter) {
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

constexpr std::uint8_t out_of_all_reach = 100;

// How many pieces it takes to bring each ray of a board to each goal, if none is in another's way.
class GoalDistances {
public:
    /// Nothing if the board has gates, or too many rays or goals.
    static std::optional<GoalDistances> of(Board& board, Meter& meter);

    /// False only if the moves that are left cannot light all goals.
    bool may_suffice(const CaseWalk& walk) const;
    /// A guess at the moves that are still needed, if each piece serves once and no light is wasted. It
    /// guides a search for wins, and is no ground for a proof.
    std::size_t likely_moves(const CaseWalk& walk) const;

private:
    using GoalSet = std::uint32_t;
    /// The goals that light may get to with no more moves, with one, with two, and with any number.
    using Prospects = std::array<GoalSet, 4>;
    /// One way for a ray to end.
    struct Step {
        RayGraph::RayId from = 0;
        const RayGraph::Outcome* outcome = nullptr;
        std::optional<Candidates::Id> candidate;
        std::uint8_t moves = 0;
    };

    explicit GoalDistances(const Board& board) : board_(&board) {}

    static std::optional<std::vector<Step>> all_steps_of(Board& board);
    void find_distances(std::span<const Step> steps);
    void find_prospects(std::span<const Step> steps);
    GoalSet dark_goals(const CaseWalk& walk) const;

    const Board* board_;
    std::vector<std::uint8_t> distances_;  ///< For each ray, each goal.
    std::vector<Prospects> of_rays_;
    /// For all light that can leave a candidate, since one that is on the board may be met again from any
    /// side.
    std::vector<Prospects> of_candidates_;
    /// By goal: those that one piece can be the last for, together with it.
    std::vector<GoalSet> served_with_;
};

std::optional<std::vector<GoalDistances::Step>> GoalDistances::all_steps_of(Board& board) {
    constexpr std::size_t most_steps = 100'000;
    RayGraph& graph = board.graph;
    std::vector<Step> steps;
    for (RayGraph::RayId ray = 0; ray < graph.size(); ++ray) {
        stop_if_asked();
        if (steps.size() > most_steps) return std::nullopt;
        const std::span<RayGraph::Stop> stops = graph.stops_of(ray);
        for (RayGraph::Stop& stop : stops) {
            // Where several pieces meet, the light does what one of them does alone, or it ends.
            for (std::uint32_t member = 0; member < stop.hitters; ++member) {
                const Candidates::Id id = stop.members[member].candidate;
                steps.push_back(
                    {ray, &graph.outcome(ray, stop, {&member, 1}), id, board.candidates[id].is_a_move});
                if (!steps.back().outcome->is_certain) return std::nullopt;
            }
        }
        steps.push_back({ray, &graph.outcome(ray, stops.back(), {})});
    }
    // Rays are numbered outwards from the lights, and distances spread back from the goals.
    std::ranges::reverse(steps);
    return steps;
}

std::optional<GoalDistances> GoalDistances::of(Board& board, Meter& meter) {
    if (board.goals.gate_states() > 1 || board.goals.all().size() > std::numeric_limits<GoalSet>::digits)
        return std::nullopt;
    const std::size_t casts = board.graph.casts();
    const std::optional<std::vector<Step>> steps = all_steps_of(board);
    meter.add((board.graph.casts() - casts) / 4);
    if (!steps) return std::nullopt;
    // All rays are known now, and no case has more of them.
    board.harm_is_final = board.harm_is_final || board.graph.size() <= board.most_rays;
    GoalDistances result(board);
    result.find_distances(*steps);
    result.find_prospects(*steps);
    return result;
}

void GoalDistances::find_distances(std::span<const Step> steps) {
    const std::vector<Goals::Goal>& goals = board_->goals.all();
    distances_.assign(board_->graph.size() * goals.size(), out_of_all_reach);
    for (bool shorter = true; std::exchange(shorter, false);) {
        stop_if_asked();
        for (const Step& step : steps) {
            const auto offer = [&](std::size_t goal, int moves) {
                std::uint8_t& known = distances_[step.from * goals.size() + goal];
                shorter = shorter || moves < known;
                known = static_cast<std::uint8_t>(std::min<int>(known, moves));
            };
            for (const RayGraph::Receipt& receipt : step.outcome->receipts) {
                if (goals[receipt.slot].takes(receipt.color)) offer(receipt.slot, step.moves);
            }
            for (const RayGraph::RayId next : step.outcome->onward) {
                for (std::size_t goal = 0; goal < goals.size(); ++goal)
                    offer(goal, step.moves + distances_[next * goals.size() + goal]);
            }
        }
    }
}

void GoalDistances::find_prospects(std::span<const Step> steps) {
    const std::vector<Goals::Goal>& goals = board_->goals.all();
    of_rays_.assign(board_->graph.size(), {});
    of_candidates_.assign(board_->candidates.size(), {});
    for (bool grows = true; std::exchange(grows, false);) {
        stop_if_asked();
        const auto add = [&](Prospects& to, const Prospects& more, std::size_t moves) {
            const Prospects before = to;
            for (std::size_t i = moves; i < to.size(); ++i) to[i] |= more[i - moves];
            to.back() |= more.back();
            grows = grows || to != before;
        };
        for (const Step& step : steps) {
            GoalSet received = 0;
            for (const RayGraph::Receipt& receipt : step.outcome->receipts)
                received |= goals[receipt.slot].takes(receipt.color) ? 1U << receipt.slot : 0;
            add(of_rays_[step.from], {received, received, received, received}, 0);
            Prospects& leaving = step.candidate ? of_candidates_[*step.candidate] : of_rays_[step.from];
            for (const RayGraph::RayId next : step.outcome->onward) add(leaving, of_rays_[next], 0);
            add(of_rays_[step.from], leaving, step.moves);
        }
    }
    served_with_.assign(goals.size(), 0);
    for (const Prospects& prospects : of_candidates_) {
        for (std::size_t goal = 0; goal < goals.size(); ++goal)
            served_with_[goal] |= (prospects.front() >> goal & 1U) != 0 ? prospects.front() : 0;
    }
}

GoalDistances::GoalSet GoalDistances::dark_goals(const CaseWalk& walk) const {
    const std::vector<Goals::Goal>& goals = board_->goals.all();
    GoalSet dark = 0;
    for (std::size_t goal = 0; goal < goals.size(); ++goal)
        dark |= goals[goal].is_needed() && !goals[goal].is_lit_by(walk.light_on(goal)) ? 1U << goal : 0;
    return dark;
}

bool GoalDistances::may_suffice(const CaseWalk& walk) const {
    const std::size_t moves = std::min(walk.moves_left(), std::tuple_size_v<Prospects> - 1);
    GoalSet at_once = 0;
    GoalSet in_the_end = 0;
    for (const RayGraph::RayId ray : walk.waiting()) {
        if (ray >= of_rays_.size()) return true;
        at_once |= of_rays_[ray].front();
        in_the_end |= of_rays_[ray][moves];
    }
    for (const Candidates::Id id : walk.placed()) {
        at_once |= of_candidates_[id].front();
        in_the_end |= of_candidates_[id][moves];
    }
    const GoalSet dark = dark_goals(walk);
    if ((dark & ~in_the_end) != 0) return false;
    // Goals that no one piece can serve together each need a last piece of their own.
    std::size_t last_pieces = 0;
    for (GoalSet left = dark & ~at_once; left != 0; ++last_pieces)
        left &= (left - 1) & ~served_with_[static_cast<std::size_t>(std::countr_zero(left))];
    return last_pieces <= walk.moves_left();
}

std::size_t GoalDistances::likely_moves(const CaseWalk& walk) const {
    const std::vector<Goals::Goal>& goals = board_->goals.all();
    const std::span<const RayGraph::RayId> waiting = walk.waiting();
    const auto distance_of = [&](RayGraph::RayId ray, std::size_t goal) -> std::size_t {
        const std::size_t place = ray * goals.size() + goal;
        return place < distances_.size() ? distances_[place] : 0;
    };
    const auto is_dark = [dark = dark_goals(walk)](std::size_t goal) { return (dark >> goal & 1U) != 0; };
    std::size_t furthest = 0;
    std::size_t dark_houses = 0;
    for (std::size_t goal = 0; goal < goals.size(); ++goal) {
        if (!is_dark(goal)) continue;
        std::size_t nearest = out_of_all_reach;
        for (const RayGraph::RayId ray : waiting) nearest = std::min(nearest, distance_of(ray, goal));
        furthest = std::max(furthest, nearest);
        dark_houses += goals[goal].role == GoalRole::fill ? 1U : 0U;
    }
    if (dark_houses < waiting.size()) return furthest;
    // Every ray has to get to a house, and each house beyond their number takes a splitter.
    std::size_t turns = 0;
    for (const RayGraph::RayId ray : waiting) {
        std::size_t nearest = out_of_all_reach;
        for (std::size_t goal = 0; goal < goals.size(); ++goal) {
            if (is_dark(goal)) nearest = std::min(nearest, distance_of(ray, goal));
        }
        turns += nearest;
    }
    return std::max(furthest, turns + dark_houses - waiting.size());
}

// The whole walk, and scouts: quick walks that waste little light, and come upon most wins long before it
// would.
class BoardProof : public CaseSearch {
public:
    BoardProof(std::unique_ptr<Board> board, const WantedWins& wanted)
        : CaseSearch(*board, wanted, wanted.most_moves(board->puzzle),
                     [this](const CaseWalk& walk) { return !distances_ || distances_->may_suffice(walk); }),
          own_board_(std::move(board)) {}

    std::optional<Arrangement> advance(Trials& trials, Meter& meter) override {
        // A small board is done before the distances would be.
        constexpr std::size_t turns_before_scouting = 8;
        if (++turns_ == turns_before_scouting) distances_ = GoalDistances::of(walked_board(), meter);
        const std::optional<Arrangement> found = distances_ ? scout(trials, meter) : std::nullopt;
        return found ? found : CaseSearch::advance(trials, meter);
    }

    // A few pieces on a fine grid are much like pieces that slide.
    bool needs_help() const override {
        constexpr std::size_t few_pieces = 4;
        constexpr std::size_t many_candidates = 1500;
        return walked_board().puzzle.pieces().size() <= few_pieces &&
               walked_board().candidates.size() > many_candidates;
    }
    bool lists_wins() const override { return true; }

private:
    std::optional<Arrangement> scout(Trials& trials, Meter& meter) {
        if (!scout_ || scout_->finished()) {
            // First with ever more moves and no wasted ray, and then again with one.
            const std::size_t rounds = wanted_wins().most_moves(walked_board().puzzle) + 1;
            const std::size_t wasted = scouts_sent_ / rounds;
            if (wasted > 1) return std::nullopt;
            scout_.emplace(walked_board(), wanted_wins(), scouts_sent_++ % rounds,
                           [this, wasted](const CaseWalk& walk) {
                               return walk.wasted_rays() <= wasted &&
                                      distances_->likely_moves(walk) <= walk.moves_left();
                           });
        }
        return scout_->advance(trials, meter);
    }

    std::unique_ptr<Board> own_board_;
    std::optional<GoalDistances> distances_;
    std::optional<CaseSearch> scout_;
    std::size_t scouts_sent_ = 0;
    std::size_t turns_ = 0;
};

}  // namespace

std::unique_ptr<Proof> proof_on_board(const Puzzle& puzzle, const WantedWins& wanted) {
    std::optional<Candidates> candidates = Candidates::of(puzzle);
    if (!candidates) return nullptr;
    return std::make_unique<BoardProof>(std::make_unique<Board>(puzzle, std::move(*candidates)), wanted);
}

}  // namespace moonbeam
