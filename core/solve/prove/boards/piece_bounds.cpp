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
    constexpr std::size_t chores_of_a_batch = 512 * chores_of_a_try;
    std::size_t chores = 0;
    while (chores < chores_of_a_batch && offers_.size() < feeders_.size()) {
        stop_if_asked();
        chores += next_set_ <= known_ ? fill(next_set_++) : list_offers(static_cast<Source>(offers_.size()));
    }
    meter.add(1 + chores / chores_of_a_try);
    return offers_.size() == feeders_.size();
}

// All parts of `goals` have been filled in.
std::size_t PieceBounds::fill(GoalSet goals) {
    constexpr std::size_t chores_of_a_link = 32;
    // The empty set takes no move, and stands for the setting up.
    if (goals == 0) return feeder_count_ * chores_of_a_link;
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
    return 4 * feeders_.size() + feeder_count_ + (divisions_.size() << std::popcount(goals));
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

std::size_t PieceBounds::list_offers(Source source) {
    const std::uint8_t* const costs = row(source);
    std::vector<Offer>& offers = offers_.emplace_back();
    if (reckoning_ == Reckoning::sure && source < map_.nodes.size()) return 1;
    for (GoalSet goals = 0; goals <= known_; ++goals) {
        bool is_offer = costs[goals] <= most_moves_;
        for (GoalSet others = known_ & ~goals; others != 0 && is_offer; others &= others - 1)
            is_offer = costs[goals | GoalSet{1} << std::countr_zero(others)] > costs[goals];
        if (is_offer) offers.push_back({goals, costs[goals]});
    }
    std::ranges::stable_sort(offers, {}, &Offer::moves);
    return 4 * (std::size_t{known_} + offers.size());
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
