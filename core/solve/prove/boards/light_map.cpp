#include "core/solve/prove/boards/light_map.hpp"

#include "core/system/supervision.hpp"

namespace moonbeam {

LightMapper::LightMapper(const Board& board) : board_(board), graph_(board, RayGraph::Rays::cut) {
    map_.roots = graph_.first_rays();
    for (const Goals::Goal& goal : board.goals.all()) {
        numbers_.push_back(static_cast<std::uint8_t>(map_.goals.size()));
        if (goal.is_needed()) map_.goals.push_back(goal);
    }
}

LightMapper::State LightMapper::advance(Meter& meter) {
    constexpr std::size_t chores_of_a_batch = 256 * chores_of_a_try;
    // Light that keeps to a grid comes to each candidate in only a few ways. Other light never runs out of
    // them.
    constexpr std::size_t nodes_of_any_map = 8000;
    constexpr std::size_t nodes_per_candidate = 8;
    constexpr std::size_t largest_map = 400'000;
    const std::size_t most_nodes =
        nodes_of_any_map + nodes_per_candidate * board_.candidates.size() * board_.goals.gate_states();
    if (map_.goals.size() > std::numeric_limits<GoalSet>::digits) return State::failed;
    std::size_t chores = 0;
    bool is_sound = true;
    for (; is_sound && chores < chores_of_a_batch && map_.nodes.size() < graph_.size();
         chores += graph_.take_chores()) {
        stop_if_asked();
        is_sound = add_node();
    }
    meter.add(1 + chores / chores_of_a_try);
    if (!is_sound || graph_.size() > most_nodes || size_ > largest_map || graph_.is_full())
        return State::failed;
    if (map_.nodes.size() < graph_.size()) return State::at_work;
    for (std::size_t goal = 0; goal < map_.goals.size(); ++goal)
        map_.houses |= map_.goals[goal].role == GoalRole::light_up ? 0 : GoalSet{1} << goal;
    find_reach();
    return State::done;
}

bool LightMapper::add_node() {
    const auto id = static_cast<LightMap::NodeId>(map_.nodes.size());
    // Only the poses of a light make more than one stop.
    const std::span<RayGraph::Stop> stops = graph_.stops_of(id);
    const RayGraph::Outcome& empty = graph_.outcome(id, stops.back(), {});
    LightMap::Node& node = map_.nodes.emplace_back();
    node.onward = empty.onward;
    node.is_open = stops.back().is_cut;
    node.ray = graph_.ray(id);
    node.end = stops.back().point;
    add_gifts(empty);
    if (!empty.is_certain ||
        !std::ranges::all_of(stops, [&](RayGraph::Stop& stop) { return add_turns(stop, empty); }))
        return false;
    size_ += 1 + node.turns.size();
    // A splitter could hide a filter, which would then be in the way without it.
    const auto is_outranked = [](const LightMap::Turn& turn) { return turn.met > Material::splitter; };
    if (!node.is_open || std::ranges::any_of(node.turns, is_outranked)) return true;
    for (LightMap::Turn& turn : node.turns) {
        const auto straight = std::ranges::find(turn.onward, node.onward.front());
        if (straight == turn.onward.end()) continue;
        std::swap(*straight, turn.onward.back());
        turn.lets_by = map_.has_turn_that_lets_by = true;
    }
    return true;
}

bool LightMapper::add_turns(RayGraph::Stop& stop, const RayGraph::Outcome& empty) {
    const auto id = static_cast<LightMap::NodeId>(map_.nodes.size() - 1);
    const auto is_given_anyway = [&](const RayGraph::Receipt& receipt) {
        return std::ranges::count(empty.receipts, receipt.slot, &RayGraph::Receipt::slot) > 0;
    };
    for (std::uint32_t member = 0; member < stop.hitters; ++member) {
        const RayGraph::Outcome& outcome = graph_.outcome(id, stop, {&member, 1});
        if (!outcome.is_certain || !std::ranges::all_of(outcome.receipts, is_given_anyway)) return false;
        if (!outcome.piece_met) continue;
        map_.nodes.back().turns.push_back({.candidate = stop.members[member].candidate,
                                           .met = *outcome.piece_met,
                                           .onward = outcome.onward});
    }
    return !stop.is_blurred;
}

void LightMapper::add_gifts(const RayGraph::Outcome& empty) {
    const std::vector<Goals::Goal>& goals = board_.goals.all();
    for (const RayGraph::Receipt& receipt : empty.receipts) {
        const Goals::Goal& goal = goals[receipt.slot % goals.size()];
        map_.can_harm = map_.can_harm || goal.is_spoilt_by(receipt.color);
        if (!goal.is_needed() || !goal.takes(receipt.color)) continue;
        const LightMap::Gift gift{numbers_[receipt.slot % goals.size()], receipt.color};
        if (goal.role == GoalRole::light_up) {
            map_.nodes.back().checkpoints.push_back(gift);
        } else {
            map_.nodes.back().house = gift;
        }
    }
}

void LightMapper::find_reach() {
    const auto reach_of_all = [&](std::span<const LightMap::NodeId> nodes) {
        GoalSet reach = 0;
        for (const LightMap::NodeId node : nodes) reach |= map_.nodes[node].reach;
        return reach;
    };
    for (bool grows = true; std::exchange(grows, false);) {
        stop_if_asked();
        // Nodes are numbered outwards from the lights, and this spreads back from the goals.
        for (std::size_t number = map_.nodes.size(); number-- > 0;) {
            LightMap::Node& node = map_.nodes[number];
            GoalSet reach = reach_of_all(node.onward) | (node.house ? GoalSet{1} << node.house->goal : 0);
            for (const LightMap::Gift& gift : node.checkpoints) reach |= GoalSet{1} << gift.goal;
            for (LightMap::Turn& turn : node.turns) {
                turn.reach = reach_of_all(turn.onward);
                reach |= turn.reach;
            }
            grows = std::exchange(node.reach, reach) != reach || grows;
        }
    }
}

}  // namespace moonbeam
