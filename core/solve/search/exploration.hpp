#pragma once

#include <map>
#include <unordered_map>

#include "core/solve/puzzle/trial.hpp"
#include "core/solve/search/next_move.hpp"

namespace moonbeam {

/// An arrangement that a trial says wins.
struct Find {
    Arrangement arrangement;
    Route route;
};

/// Follows the light outwards. It keeps the best arrangement for each different thing that the light has been
/// made to do, and builds on those that it has built on least.
class Exploration {
public:
    Exploration(const Puzzle& puzzle, const Landmarks& landmarks, std::size_t most_pieces,
                std::uint64_t seed);

    /// Makes the search build on this arrangement too, unless it moves too many pieces.
    void start_from(const Arrangement& arrangement, Trial& trial);
    /// How many different things the light has been made to do.
    std::size_t outcomes() const { return kept_.size(); }
    /// Tries one batch of changes.
    std::vector<Find> advance(Trials& trials, Meter& meter);

private:
    struct State {
        Arrangement arrangement;
        std::vector<BeamStretch> stretches;
        std::uint64_t niche = 0;
        int progress = 0;  ///< Towards the goals.
        double miss = 0;   ///< How far the light is from those that are dark.
        std::optional<Route> winning_route;
    };
    struct Kept {
        State state;
        std::size_t uses = 0;
    };

    /// One try of a batch. The next batch uses its memory again.
    struct Child {
        std::size_t parent = 0;
        bool is_possible = false;
        State state;
    };

    /// Fills in the rest of a state from its arrangement.
    void look_at(State& state, Trial& trial) const;
    /// False if the change is none, or is not legal.
    bool vary(const State& parent, State& child, Trial& trial, Dice& dice) const;
    std::size_t pick_parent();
    void keep(const State& state);

    const Puzzle& puzzle_;
    const Landmarks& landmarks_;
    std::size_t most_pieces_;
    Dice dice_;
    Tick last_moment_ = 0;
    std::vector<Vec2> goal_centres_;  ///< In the order of a trace: the houses, then the sensors.
    std::vector<Child> children_;
    std::vector<Kept> kept_;
    std::unordered_map<std::uint64_t, std::size_t> by_niche_;
    std::map<int, std::vector<std::size_t>> by_progress_;
};

}  // namespace moonbeam
