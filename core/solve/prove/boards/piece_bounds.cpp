#include "core/solve/prove/boards/piece_bounds.hpp"

#include <bit>

#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// A board has fewer pieces than this.
constexpr std::uint8_t beyond_all_moves = 255;

std::uint8_t least_of(std::uint8_t known, int offered) {
    return static_cast<std::uint8_t>(std::min<int>(known, offered));
}

}  // namespace

PieceBounds::PieceBounds(const Board& board, const LightMap& map, std::size_t most_moves, Reckoning reckoning)
    : map_(map), most_moves_(most_moves), reckoning_(reckoning), feeders_(map.nodes.size()) {
    std::vector<Source> of_candidates;
    if (reckoning == Reckoning::sure) {
        std::vector<std::vector<LightMap::NodeId>> leaving(board.candidates.size());
        for (const LightMap::Node& node : map.nodes) {
            for (const LightMap::Turn& turn : node.turns)
                std::ranges::copy(turn.onward, std::back_inserter(leaving[turn.candidate]));
        }
        for (std::vector<LightMap::NodeId>& nodes : leaving)
            of_candidates.push_back(source_for(std::move(nodes)));
    }
    for (Source from = 0; from < map.nodes.size(); ++from) {
        stop_if_asked();
        const LightMap::Node& node = map.nodes[from];
        const auto feed = [&](Source to, bool is_a_move) {
            feeders_[to].push_back({from, is_a_move});
            ++feeder_count_;
        };
        if (!node.onward.empty())
            feed(node.onward.size() == 1 ? node.onward.front() : source_for(node.onward), false);
        first_turns_.push_back(of_turns_.size());
        for (const LightMap::Turn& turn : node.turns) {
            of_turns_.push_back(reckoning == Reckoning::sure ? of_candidates[turn.candidate]
                                : turn.onward.size() == 1    ? turn.onward.front()
                                                             : source_for(turn.onward));
            if (turn.reach != 0) feed(of_turns_.back(), board.candidates[turn.candidate].is_a_move);
        }
    }
    lights_ = source_for(map.roots);
    choose_goals();
    for (GoalSet goals = known_; goals != 0; --goals) unfilled_.push_back(goals);
    std::ranges::stable_sort(unfilled_, std::greater{}, [](GoalSet goals) { return std::popcount(goals); });
    table_.resize(feeders_.size() * (std::size_t{known_} + 1));
}

PieceBounds::Source PieceBounds::source_for(std::vector<LightMap::NodeId> nodes) {
    std::erase_if(nodes, [&](LightMap::NodeId node) { return map_.nodes[node].reach == 0; });
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    const auto source = static_cast<Source>(feeders_.size());
    if (const auto [known, is_new] = sources_.try_emplace(nodes, source); !is_new) return known->second;
    feeders_.emplace_back();
    for (const LightMap::NodeId node : nodes) feeders_[node].push_back({source});
    feeder_count_ += nodes.size();
    if (reckoning_ == Reckoning::sure || nodes.size() > 2) {
        divisions_.push_back({source, source, source});
    } else if (nodes.size() == 2) {
        divisions_.push_back({source, nodes.front(), nodes.back()});
    }
    return source;
}

// Each goal doubles the sets, and trebles the ways of dividing them.
void PieceBounds::choose_goals() {
    constexpr std::size_t most_goals = 10;
    constexpr std::size_t most_chores = 40'000 * chores_of_a_try;
    std::size_t spreading = feeder_count_ + feeders_.size();
    std::size_t dividing = divisions_.size();
    for (std::size_t goal = 0; goal < std::min(map_.goals.size(), most_goals); ++goal) {
        spreading *= 2;
        dividing *= 3;
        if (spreading + dividing > most_chores) return;
        known_ |= GoalSet{1} << goal;
    }
}

bool PieceBounds::advance(Meter& meter) {
    constexpr std::size_t chores_of_a_batch = 2048 * chores_of_a_try;
    stop_if_asked();
    if (unfilled_.empty()) {
        const std::size_t chores_of_a_list = 8 * (std::size_t{known_} + 1);
        const std::size_t first = offers_.size();
        const std::size_t count = std::min(feeders_.size() - first, chores_of_a_batch / chores_of_a_list);
        offers_.resize(first + count);
        parallel_for(count, meter.effort().threads, [&](std::size_t /*thread*/, std::size_t i) {
            list_offers(static_cast<Source>(first + i));
        });
        meter.add(count * chores_of_a_list / chores_of_a_try);
        return offers_.size() == feeders_.size();
    }
    // Sets of one size do not need each other.
    std::vector<GoalSet> batch;
    std::size_t chores = 0;
    do {
        batch.push_back(unfilled_.back());
        unfilled_.pop_back();
        chores += chores_to_fill(batch.back());
    } while (chores < chores_of_a_batch && !unfilled_.empty() &&
             std::popcount(unfilled_.back()) == std::popcount(batch.back()));
    parallel_for(batch.size(), meter.effort().threads,
                 [&](std::size_t /*thread*/, std::size_t i) { fill(batch[i]); });
    meter.add(1 + chores / chores_of_a_try);
    return false;
}

std::size_t PieceBounds::chores_to_fill(GoalSet goals) const {
    constexpr std::size_t chores_of_a_source = 16;
    return chores_of_a_source * feeders_.size() + feeder_count_ + (divisions_.size() << std::popcount(goals));
}

// All parts of `goals` have been filled in.
void PieceBounds::fill(GoalSet goals) {
    std::vector<std::uint8_t> costs(feeders_.size(), beyond_all_moves);
    for (Source source = 0; source < map_.nodes.size(); ++source) {
        const LightMap::Node& node = map_.nodes[source];
        GoalSet left = goals;
        for (const LightMap::Gift& gift : node.checkpoints) left &= ~(GoalSet{1} << gift.goal);
        if (left != goals) costs[source] = row(source)[left];
        if (node.house && left == GoalSet{1} << node.house->goal) costs[source] = 0;
    }
    for (const Division& division : divisions_) {
        const std::uint8_t* const first = row(division.first);
        const std::uint8_t* const second = row(division.second);
        std::uint8_t least = beyond_all_moves;
        for (GoalSet part = (goals - 1) & goals; part != 0; part = (part - 1) & goals)
            least = least_of(least, first[part] + second[goals & ~part]);
        costs[division.whole] = least;
    }
    spread(costs);
    for (Source source = 0; source < costs.size(); ++source) row(source)[goals] = costs[source];
}

void PieceBounds::spread(std::vector<std::uint8_t>& costs) const {
    std::vector<std::vector<Source>> by_cost(most_moves_ + 1);
    for (Source source = 0; source < costs.size(); ++source) {
        if (costs[source] <= most_moves_) by_cost[costs[source]].push_back(source);
    }
    for (std::size_t cost = 0; cost <= most_moves_; ++cost) {
        while (!by_cost[cost].empty()) {
            const Source source = by_cost[cost].back();
            by_cost[cost].pop_back();
            if (costs[source] < cost) continue;
            for (const Feeder& feeder : feeders_[source]) {
                const std::size_t offered = cost + feeder.moves;
                if (offered >= costs[feeder.from] || offered > most_moves_) continue;
                costs[feeder.from] = static_cast<std::uint8_t>(offered);
                by_cost[offered].push_back(feeder.from);
            }
        }
    }
}

void PieceBounds::list_offers(Source source) {
    const std::uint8_t* const costs = row(source);
    std::vector<Offer>& offers = offers_[source];
    if (reckoning_ == Reckoning::sure && source < map_.nodes.size()) return;
    for (GoalSet goals = 0; goals <= known_; ++goals) {
        bool is_offer = costs[goals] <= most_moves_;
        for (GoalSet others = known_ & ~goals; others != 0 && is_offer; others &= others - 1)
            is_offer = costs[goals | GoalSet{1} << std::countr_zero(others)] > costs[goals];
        if (is_offer) offers.push_back({goals, costs[goals]});
    }
    std::ranges::stable_sort(offers, {}, &Offer::moves);
}

PieceBounds::Costs PieceBounds::in_the_dark() const {
    Costs costs(std::size_t{known_} + 1, beyond_all_moves);
    costs.front() = 0;
    return costs;
}

bool PieceBounds::may_suffice(const Costs& others, Source source, GoalSet dark, std::size_t moves,
                              std::size_t& chores) const {
    for (const Offer& offer : offers_[source]) {
        ++chores;
        if (offer.moves > moves) break;
        if (others[dark & known_ & ~offer.goals] <= moves - offer.moves) return true;
    }
    return false;
}

void PieceBounds::join(const Costs& others, Source source, GoalSet dark, std::size_t moves, Costs& joined,
                       std::size_t& chores) const {
    dark &= known_;
    joined = others;
    const std::uint8_t* const before = others.data();
    std::uint8_t* const after = joined.data();
    for (const Offer offer : offers_[source]) {
        ++chores;
        if (offer.moves > moves) break;
        // Sure sources can serve any number of sets side by side, so such an offer is of no help.
        if (reckoning_ == Reckoning::sure && before[offer.goals & dark] <= offer.moves) continue;
        for (GoalSet goals = dark; goals != 0; goals = (goals - 1) & dark)
            after[goals] = least_of(after[goals], offer.moves + before[goals & ~offer.goals]);
        chores += (std::size_t{1} << std::popcount(dark)) / 2;
    }
}

}  // namespace moonbeam
