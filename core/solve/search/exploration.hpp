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
    std::vector<Arrangement> earlier;  ///< The steps that lead up to it.
};

/// What an exploration may do besides placing the pieces once.
struct Stepping {
    std::size_t most_steps = 0;  ///< With none, it knows nothing of steps.
    SwitchSet first_on = 0;
};

/// Follows the light outwards. It keeps the best arrangement for each different thing that the light has been
/// made to do, and builds on those that it has built on least. With `Stepping`, it also builds on the
/// switches that an arrangement leaves on.
class Exploration {
public:
    Exploration(const Puzzle& puzzle, const Landmarks& landmarks, std::size_t most_pieces, std::uint64_t seed,
                Stepping stepping = {});

    /// Makes the search build on this arrangement too, unless it moves too many pieces.
    void start_from(const Arrangement& arrangement, Trial& trial, std::vector<Arrangement> earlier = {});
    /// How many different things the light has been made to do.
    std::size_t outcomes() const { return kept_.size(); }
    /// Tries one batch of changes.
    std::vector<Find> advance(Trials& trials, Meter& meter);
    /// Of the last batch, those that meet the goals for a while, but not for long enough. They have no route.
    std::vector<Find> glimpses() const;

private:
    struct State {
        Arrangement arrangement;
        std::vector<BeamStretch> stretches;
        std::uint64_t niche = 0;
        int progress = 0;  ///< Towards the goals.
        double miss = 0;   ///< How far the light is from those that are dark.
        std::optional<Route> winning_route;
        std::vector<Arrangement> earlier;
        SwitchSet switches_after = 0;
        bool meets_goals = false;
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
    /// Begins a new step where the change of a piece calls for one or can use one. False if it is too much.
    bool take_step(const State& parent, State& child, Trial& trial, Dice& dice) const;
    std::size_t steps_in(const State& state) const;
    std::size_t pick_parent();
    void keep(const State& state);

    const Puzzle& puzzle_;
    const Landmarks& landmarks_;
    std::size_t most_pieces_;
    Stepping stepping_;
    Dice dice_;
    Tick last_moment_ = 0;
    std::vector<Vec2> goal_centres_;  ///< In the order of a trace: the houses, then the sensors.
    std::vector<Child> children_;
    std::vector<Kept> kept_;
    std::unordered_map<std::uint64_t, std::size_t> by_niche_;
    std::map<int, std::vector<std::size_t>> by_progress_;
};

}  // namespace moonbeam
