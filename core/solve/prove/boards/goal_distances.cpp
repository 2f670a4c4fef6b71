#include "core/solve/prove/boards/goal_distances.hpp"

#include <bit>

namespace moonbeam {
namespace {

constexpr std::uint8_t out_of_all_reach = 100;

}  // namespace

/// One way for a ray to end.
struct GoalDistances::Step {
    RayGraph::RayId from = 0;
    const RayGraph::Outcome* outcome = nullptr;
    std::optional<Candidates::Id> candidate;
    std::uint8_t moves = 0;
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

}  // namespace moonbeam
