#include "core/solve/prove/boards/case_walk.hpp"

namespace moonbeam {
namespace {

Lighting exactly(const Goals::Goal& goal, Color color) {
    const Color fitting = goal.takes(color) ? color : Color::none;
    return {color, fitting, fitting, color};
}

}  // namespace

CaseWalk::CaseWalk(Board& board, std::size_t most_moves, Filter filter)
    : board_(board),
      most_moves_(most_moves),
      filter_(std::move(filter)),
      is_placed_(board.candidates.size()),
      bars_(board.candidates.size()),
      lighting_(board.goals.all().size() * board.goals.gate_states()) {
    for (const Candidates::Sort& sort : board.candidates.sorts()) {
        stock_.push_back(sort.pieces.size());
        room_.push_back(sort.end - sort.first);
    }
    for (const RayGraph::RayId ray : board.graph.first_rays()) send(ray);
}

void CaseWalk::send(RayGraph::RayId ray) {
    if (ray >= is_sent_.size()) is_sent_.resize(board_.graph.size());
    if (std::exchange(is_sent_[ray], 1) == 0) rays_.push_back(ray);
}

bool CaseWalk::bar(Candidates::Id id) {
    barred_.push_back(id);
    if (bars_[id]++ > 0) return true;
    const std::uint32_t sort = board_.candidates[id].sort;
    // A piece that starts on the board has to be somewhere.
    return --room_[sort] > 0 || stock_[sort] == 0 || !board_.candidates.sorts()[sort].starts_on_board;
}

bool CaseWalk::place(Candidates::Id id) {
    const Candidates::Candidate& candidate = board_.candidates[id];
    choices_.push_back({at_, rays_.size(), barred_.size(), received_.size()});
    placed_.push_back(id);
    is_placed_[id] = 1;
    --stock_[candidate.sort];
    moves_ += candidate.is_a_move ? 1 : 0;
    if (placed_.size() == board_.puzzle.pieces().size()) return true;
    bool is_possible = true;
    for (const Candidates::Id other : board_.candidates.clashes_of(id)) {
        if (stock_[board_.candidates[other].sort] > 0) is_possible = bar(other) && is_possible;
    }
    return is_possible;
}

bool CaseWalk::decide_members(const RayGraph::Stop& stop, bool is_last) {
    if (placed_.size() == board_.puzzle.pieces().size()) {
        at_.is_hit = at_.is_hit ||
                     std::ranges::any_of(
                         std::span(stop.members).first(is_last ? stop.members.size() : stop.hitters),
                         [&](const RayGraph::Member& member) { return is_placed_[member.candidate] != 0; });
        return true;
    }
    // What only lies along the ray does not matter unless the ray ends here.
    for (; at_.member < (at_.is_hit || is_last ? stop.members.size() : stop.hitters); ++at_.member) {
        const Candidates::Id id = stop.members[at_.member].candidate;
        if (is_placed_[id] == 0) {
            const Candidates::Candidate& candidate = board_.candidates[id];
            if (bars_[id] > 0 || stock_[candidate.sort] == 0) continue;
            const bool is_affordable = !candidate.is_a_move || moves_ < most_moves_;
            if (!(is_affordable ? place(id) : bar(id))) return false;
            if (!is_affordable) continue;
        }
        at_.is_hit = true;
    }
    return true;
}

const RayGraph::Outcome& CaseWalk::outcome_at(RayGraph::Stop& stop) {
    if (!at_.is_hit && stop.empty != nullptr) return *stop.empty;
    present_.clear();
    for (std::uint32_t member = 0; member < stop.members.size(); ++member) {
        if (is_placed_[stop.members[member].candidate] != 0) present_.push_back(member);
    }
    return board_.graph.outcome(rays_[at_.ray], stop, present_);
}

bool CaseWalk::receive(const RayGraph::Outcome& outcome) {
    const std::vector<Goals::Goal>& goals = board_.goals.all();
    const std::size_t before = received_.size();
    for (const RayGraph::Receipt& receipt : outcome.receipts) {
        const Goals::Goal& goal = goals[receipt.slot % goals.size()];
        // With gates, the harm may be done in a state that does not last.
        if (board_.harm_is_final && lighting_.size() == goals.size() && goal.is_spoilt_by(receipt.color))
            return false;
        const Color had = lighting_[receipt.slot].sure;
        if ((had | receipt.color) == had) continue;
        received_.push_back({receipt.slot, had});
        lighting_[receipt.slot] = exactly(goal, had | receipt.color);
    }
    for (const RayGraph::RayId ray : outcome.onward) send(ray);
    const bool is_wasted = outcome.onward.empty() && received_.size() == before;
    at_ = {.ray = at_.ray + 1,
           .wasted = at_.wasted + (is_wasted ? 1 : 0),
           .has_tie = at_.has_tie || outcome.is_tied};
    return !filter_ || filter_(*this);
}

bool CaseWalk::go_back() {
    ++cases_;
    if (choices_.empty()) return false;
    const Choice choice = choices_.back();
    const Candidates::Id id = placed_.back();
    choices_.pop_back();
    placed_.pop_back();
    for (; rays_.size() > choice.rays; rays_.pop_back()) is_sent_[rays_.back()] = 0;
    for (; barred_.size() > choice.barred; barred_.pop_back()) {
        if (--bars_[barred_.back()] == 0) ++room_[board_.candidates[barred_.back()].sort];
    }
    const std::vector<Goals::Goal>& goals = board_.goals.all();
    for (; received_.size() > choice.received; received_.pop_back()) {
        const RayGraph::Receipt& old = received_.back();
        lighting_[old.slot] = exactly(goals[old.slot % goals.size()], old.color);
    }
    is_placed_[id] = 0;
    ++stock_[board_.candidates[id].sort];
    moves_ -= board_.candidates[id].is_a_move ? 1U : 0U;
    at_ = choice.at;
    is_lost_ = !bar(id);
    return true;
}

CaseWalk::Halt CaseWalk::next(std::size_t& steps) {
    for (; steps > 0; --steps) {
        if (is_lost_) {
            if (!go_back()) return Halt::done;
            continue;
        }
        is_lost_ = true;
        if (rays_.size() > board_.most_rays) return Halt::long_light;
        if (at_.ray == rays_.size()) {
            if (board_.goals.may_win(lighting_)) return Halt::may_win;
            continue;
        }
        const std::span<RayGraph::Stop> stops = board_.graph.stops_of(rays_[at_.ray]);
        bool is_possible = decide_members(stops[at_.stop], at_.stop + 1 == stops.size());
        while (is_possible && !at_.is_hit && at_.stop + 1 < stops.size()) {
            ++at_.stop;
            at_.member = 0;
            is_possible = decide_members(stops[at_.stop], at_.stop + 1 == stops.size());
        }
        if (!is_possible) continue;
        const RayGraph::Outcome& outcome = outcome_at(stops[at_.stop]);
        if (!outcome.is_certain) return Halt::uncertain;
        is_lost_ = !receive(outcome);
    }
    return Halt::out_of_steps;
}

}  // namespace moonbeam
