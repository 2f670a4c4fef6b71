#include "core/solve/prove/boards/case_walk.hpp"

namespace moonbeam {
namespace {

Lighting exactly(const Goals::Goal& goal, Color color) {
    const Color fitting = goal.takes(color) ? color : Color::none;
    return {color, fitting, fitting, color};
}

}  // namespace

CaseWalk::CaseWalk(const Board& board, std::size_t most_moves)
    : board_(board),
      graph_(board, RayGraph::Rays::whole),
      most_moves_(most_moves),
      is_placed_(board.candidates.size()),
      stock_(board.candidates.sorts().size()),
      room_(stock_.size()) {}

void CaseWalk::start(const Premises& premises) {
    for (; !placed_.empty(); placed_.pop_back()) is_placed_[placed_.back()] = 0;
    for (; !rays_.empty(); rays_.pop_back()) is_sent_[rays_.back()] = 0;
    choices_.clear();
    barred_.clear();
    received_.clear();
    lighting_.assign(board_.goals.all().size() * board_.goals.gate_states(), {});
    at_ = {};
    given_away_ = moves_ = 0;
    is_barred_ = premises.barred;
    may_take_from_tray_ = premises.may_take_from_tray;
    const std::vector<Candidates::Sort>& sorts = board_.candidates.sorts();
    for (std::size_t sort = 0; sort < sorts.size(); ++sort) stock_[sort] = sorts[sort].pieces.size();
    whole_stock_ = board_.puzzle.pieces().size();
    for (const Candidates::Id id : premises.placed) take_from_stock(id);
    is_lost_ = false;
    for (std::size_t sort = 0; sort < sorts.size(); ++sort) {
        if (!sorts[sort].starts_on_board) {
            if (!may_take_from_tray_) whole_stock_ -= std::exchange(stock_[sort], 0);
            continue;
        }
        room_[sort] = 0;
        for (Candidates::Id id = sorts[sort].first; id < sorts[sort].end; ++id)
            room_[sort] += is_open(id) ? 1U : 0U;
        chores_ += sorts[sort].end - sorts[sort].first;
        is_lost_ = is_lost_ || (room_[sort] == 0 && stock_[sort] > 0);
    }
    for (const Candidates::Id id : premises.placed) is_lost_ = !bar_clashes_of(id) || is_lost_;
    for (const RayGraph::RayId ray : graph_.first_rays()) send(ray);
}

Premises CaseWalk::give_away() {
    const std::size_t depth = placed_.size() - open_choices();
    Premises other{placed_, is_barred_, may_take_from_tray_};
    for (const Candidates::Id id : std::span(barred_).subspan(choices_[given_away_++].barred))
        other.barred.reset(id);
    other.barred.set(placed_[depth]);
    other.placed.resize(depth);
    return other;
}

void CaseWalk::send(RayGraph::RayId ray) {
    if (ray >= is_sent_.size()) is_sent_.resize(graph_.size());
    if (std::exchange(is_sent_[ray], 1) == 0) {
        rays_.push_back(ray);
    } else {
        ++at_.joins;
    }
}

bool CaseWalk::bar(Candidates::Id id) {
    if (is_barred_[id]) return true;
    is_barred_.set(id);
    barred_.push_back(id);
    const std::uint32_t sort = board_.candidates[id].sort;
    // A piece that starts on the board has to be somewhere.
    return !board_.candidates.sorts()[sort].starts_on_board || --room_[sort] > 0 || stock_[sort] == 0;
}

bool CaseWalk::bar_clashes_of(Candidates::Id id) {
    if (whole_stock_ == 0) return true;
    bool is_possible = true;
    const std::vector<Candidates::Id>& clashes = board_.clashes.of(id);
    for (const Candidates::Id other : clashes) {
        if (stock_[board_.candidates[other].sort] > 0) is_possible = bar(other) && is_possible;
    }
    chores_ += 2 * clashes.size();
    return is_possible;
}

void CaseWalk::take_from_stock(Candidates::Id id) {
    const Candidates::Candidate& candidate = board_.candidates[id];
    placed_.push_back(id);
    is_placed_[id] = 1;
    --stock_[candidate.sort];
    --whole_stock_;
    moves_ += candidate.is_a_move ? 1 : 0;
}

bool CaseWalk::place(Candidates::Id id) {
    choices_.push_back({at_, rays_.size(), barred_.size(), received_.size()});
    take_from_stock(id);
    return bar_clashes_of(id);
}

bool CaseWalk::decide_members(const RayGraph::Stop& stop, bool is_last) {
    chores_ += stop.members.size() - at_.member;
    if (whole_stock_ == 0) {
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
            if (is_barred_[id] || stock_[candidate.sort] == 0) continue;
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
    return graph_.outcome(rays_[at_.ray], stop, present_);
}

bool CaseWalk::receive(const RayGraph::Outcome& outcome) {
    const std::vector<Goals::Goal>& goals = board_.goals.all();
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
    at_ = {.ray = at_.ray + 1, .joins = at_.joins, .has_tie = at_.has_tie || outcome.is_tied};
    return !outcome.onward.empty() || has_a_beam_for_each_house();
}

bool CaseWalk::has_a_beam_for_each_house() const {
    const std::vector<Goals::Goal>& goals = board_.goals.all();
    if (!board_.has_single_beams || lighting_.size() != goals.size()) return true;
    std::size_t dark = 0;
    for (std::size_t goal = 0; goal < goals.size(); ++goal)
        dark += goals[goal].role == GoalRole::fill && !goals[goal].is_lit_by(lighting_[goal].sure) ? 1U : 0U;
    return dark <= rays_.size() - at_.ray;
}

bool CaseWalk::may_seem_to_repeat() {
    const RayGraph::RayId ray = rays_[at_.ray];
    if (!graph_.has_lookalike(ray)) return false;
    chores_ += at_.ray;
    return std::ranges::any_of(std::span(rays_).first(at_.ray),
                               [&](RayGraph::RayId earlier) { return graph_.look_alike(earlier, ray); });
}

bool CaseWalk::go_back() {
    ++cases_;
    if (open_choices() == 0) return false;
    const Choice choice = choices_.back();
    const Candidates::Id id = placed_.back();
    choices_.pop_back();
    placed_.pop_back();
    for (; rays_.size() > choice.rays; rays_.pop_back()) is_sent_[rays_.back()] = 0;
    for (; barred_.size() > choice.barred; barred_.pop_back()) {
        is_barred_.reset(barred_.back());
        ++room_[board_.candidates[barred_.back()].sort];
    }
    const std::vector<Goals::Goal>& goals = board_.goals.all();
    for (; received_.size() > choice.received; received_.pop_back()) {
        const RayGraph::Receipt& old = received_.back();
        lighting_[old.slot] = exactly(goals[old.slot % goals.size()], old.color);
    }
    is_placed_[id] = 0;
    ++stock_[board_.candidates[id].sort];
    ++whole_stock_;
    moves_ -= board_.candidates[id].is_a_move ? 1U : 0U;
    at_ = choice.at;
    is_lost_ = !bar(id);
    return true;
}

CaseWalk::Halt CaseWalk::next(std::size_t& chores, std::size_t most_chores) {
    constexpr std::size_t chores_of_a_step = 12;
    while (true) {
        chores += chores_of_a_step + std::exchange(chores_, 0) + graph_.take_chores();
        if (chores >= most_chores) return Halt::paused;
        if (is_lost_) {
            if (!go_back()) return Halt::done;
            continue;
        }
        is_lost_ = true;
        if (!board_.is_within_budget(rays_.size(), at_.joins)) return Halt::long_light;
        if (at_.ray == rays_.size()) {
            if (board_.goals.may_win(lighting_)) return Halt::may_win;
            continue;
        }
        if (may_seem_to_repeat()) return Halt::uncertain;
        const std::span<RayGraph::Stop> stops = graph_.stops_of(rays_[at_.ray]);
        bool is_possible = decide_members(stops[at_.stop], at_.stop + 1 == stops.size());
        while (is_possible && !at_.is_hit && at_.stop + 1 < stops.size()) {
            ++at_.stop;
            at_.member = 0;
            is_possible = decide_members(stops[at_.stop], at_.stop + 1 == stops.size());
        }
        if (!is_possible) continue;
        const RayGraph::Outcome& outcome = outcome_at(stops[at_.stop]);
        if (!outcome.is_certain) return Halt::uncertain;
        if (board_.may_circle && outcome.onward.size() == 1 && is_sent(outcome.onward.front()))
            return Halt::long_light;
        is_lost_ = !receive(outcome);
    }
}

}  // namespace moonbeam
