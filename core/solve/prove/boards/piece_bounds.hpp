#pragma once

#include "core/solve/prove/boards/light_map.hpp"

namespace moonbeam {

/// How many moves it takes to light each set of goals from anywhere on a map, worked out backwards from the
/// goals. Pieces are taken never to be in each other's way. Of many goals, it knows only the first few.
class PieceBounds {
public:
    enum class Reckoning : std::uint8_t {
        /// Once a piece is paid for, it sends out all the light that it ever can, since other beams may meet
        /// it
        /// too. No win takes fewer moves than that.
        sure,
        /// Each meeting with a piece is paid for. That guides a search for wins, and is no ground for a
        /// proof.
        likely
    };
    /// Some light that is there already: a node, or all that leaves a piece or the lights.
    using Source = std::uint32_t;
    /// By set of goals: the moves that some sources need to light it.
    using Costs = std::vector<std::uint8_t>;

    PieceBounds(const Board& board, const LightMap& map, std::size_t most_moves, Reckoning reckoning);

    /// Does some of the work, and says whether all is done. Only then may the rest be asked.
    bool advance(Meter& meter);

    Reckoning reckoning() const { return reckoning_; }
    Source lights() const { return lights_; }
    /// What that turn of that node gives, if it may get to a goal.
    Source source_of(LightMap::NodeId node, std::size_t turn) const {
        return of_turns_[first_turns_[node] + turn];
    }

    /// Those of no source at all.
    Costs in_the_dark() const;
    /// Whether one more source could light all of `dark` with the others, in so many moves.
    bool may_suffice(const Costs& others, Source source, GoalSet dark, std::size_t moves,
                     std::size_t& chores) const;
    /// The costs with one more source. They hold for parts of `dark` that take no more than `moves`.
    void join(const Costs& others, Source source, GoalSet dark, std::size_t moves, Costs& joined,
              std::size_t& chores) const;

private:
    struct Feeder {
        Source from = 0;
        std::uint8_t moves = 0;
    };
    /// A source that can light one part of a set from `first`, and the rest from `second`.
    struct Division {
        Source whole = 0;
        Source first = 0;
        Source second = 0;
    };
    /// A set of goals that a source can light, and that it cannot add to without another move.
    struct Offer {
        GoalSet goals = 0;
        std::uint8_t moves = 0;
    };

    Source source_for(std::vector<LightMap::NodeId> nodes);
    void choose_goals();
    std::uint8_t* row(Source source) { return &table_[source * (std::size_t{known_} + 1)]; }
    std::size_t chores_to_fill(GoalSet goals) const;
    void fill(GoalSet goals);
    void spread(std::vector<std::uint8_t>& costs) const;
    void list_offers(Source source);

    const LightMap& map_;
    std::size_t most_moves_;
    Reckoning reckoning_;
    GoalSet known_ = 0;
    Source lights_ = 0;
    std::vector<std::size_t> first_turns_;  ///< By node: where it begins in `of_turns_`.
    std::vector<Source> of_turns_;
    std::vector<std::vector<Offer>> offers_;  ///< By source, the cheapest first.

    // While it is at work.
    std::map<std::vector<LightMap::NodeId>, Source> sources_;
    std::vector<std::vector<Feeder>> feeders_;  ///< By source: those whose light can become it.
    std::size_t feeder_count_ = 0;
    std::vector<Division> divisions_;
    std::vector<std::uint8_t> table_;  ///< For each source, each set.
    std::vector<GoalSet> unfilled_;    ///< The smallest last.
};

}  // namespace moonbeam
