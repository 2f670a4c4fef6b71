#pragma once

#include "core/solve/plays/plan.hpp"
#include "core/solve/search/exploration.hpp"

namespace moonbeam {

/// A search for plans takes no more steps than this, apart from those that follow something that moves.
inline constexpr std::size_t most_planned_steps = 10;

/// A plan, and what trials say that it would do.
struct Forecast {
    Plan plan;
    Route route;
    Arrangement footprint;  ///< As in `footprint_of`.
    std::size_t steps = 0;
};

/// Explores in steps, and gives plans that may win.
class PlanSearch {
public:
    PlanSearch(const Puzzle& puzzle, const Landmarks& landmarks, std::size_t most_pieces, Stepping stepping,
               std::uint64_t seed);

    /// Makes it build on the first steps of this win too.
    void start_from(const Win& win, Trial& trial);
    /// Tries one batch of changes. Of the plans that are wanted, and whose like it has not given often
    /// before, it gives the one with the fewest steps.
    std::optional<Plan> advance(Trials& trials, Meter& meter,
                                const std::function<bool(const Forecast&)>& is_wanted);

private:
    std::optional<Plan> try_a_relay(Trial& trial, Meter& meter);

    const Puzzle& puzzle_;
    const Landmarks& landmarks_;
    Exploration exploration_;
    Dice dice_;
    bool relays_;
    std::vector<Arrangement> spares_;
    std::size_t exploring_work_ = 0;
    std::size_t relay_work_ = 0;
    std::map<std::tuple<Route, std::size_t, std::size_t>, std::size_t>
        looks_;  ///< By route, steps and pieces.
};

}  // namespace moonbeam
