#include "core/solve/steps/plan_search.hpp"

#include "core/solve/steps/relay.hpp"

namespace moonbeam {
namespace {

Plan plan_of_steps(std::span<const Arrangement> steps) {
    Plan plan;
    for (const Arrangement& step : steps) plan.push_back({step});
    return plan;
}

Forecast forecast_of(Plan plan, Trial& trial) {
    const Puzzle& puzzle = trial.puzzle();
    Forecast forecast{.footprint = puzzle.start()};
    const Arrangement* before = &puzzle.start();
    for (const PlannedStep& step : plan) {
        const Trace& light = trial.light_of(step.arrangement);
        for (Way& way : route_of(puzzle, light)) {
            if (light.meets_goals() || puzzle.level().objects[way.back()].is<Switch>())
                forecast.route.push_back(std::move(way));
        }
        for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
            if (puzzle.is_moved(step.arrangement, piece))
                forecast.footprint.poses[piece] = step.arrangement.poses[piece];
        }
        forecast.steps += std::exchange(before, &step.arrangement)->poses != step.arrangement.poses ? 1U : 0U;
    }
    std::ranges::sort(forecast.route);
    forecast.route.erase(std::unique(forecast.route.begin(), forecast.route.end()), forecast.route.end());
    forecast.plan = std::move(plan);
    return forecast;
}

}  // namespace

PlanSearch::PlanSearch(const Puzzle& puzzle, const Landmarks& landmarks, std::size_t most_pieces,
                       Stepping stepping, std::uint64_t seed)
    : puzzle_(puzzle),
      landmarks_(landmarks),
      exploration_(puzzle, landmarks, most_pieces, seed, stepping),
      dice_(mixed(seed)),
      relays_(has_motion(puzzle.level()) && stepping.most_steps > 1 && !puzzle.pieces().empty()) {}

void PlanSearch::start_from(const Win& win, Trial& trial) {
    exploration_.start_from(puzzle_.start(), trial);
    std::vector<Arrangement> earlier;
    for (const WinStep& step : std::span(win.steps).first(std::min(win.steps.size(), most_planned_steps))) {
        exploration_.start_from(step.arrangement, trial, earlier);
        earlier.push_back(step.arrangement);
    }
}

std::optional<Plan> PlanSearch::try_a_relay(Trial& trial, Meter& meter) {
    constexpr std::size_t most_spares = 32;
    // A relay seldom leaves much slack, so a win by waiting is looked for first.
    constexpr std::size_t head_start = 4000;
    const std::vector<Find> glimpses = exploration_.glimpses();
    if (glimpses.empty()) return std::nullopt;
    const Find& glimpse = dice_.pick(glimpses);
    (spares_.size() < most_spares ? spares_.emplace_back() : spares_[dice_.below(most_spares)]) =
        glimpse.arrangement;
    if (relay_work_ + head_start > exploring_work_) return std::nullopt;
    std::optional<Plan> relay = relay_from(glimpse.arrangement, spares_, trial, landmarks_, dice_);
    const std::size_t work = trial.take_work();
    meter.add(work);
    relay_work_ += work;
    if (!relay) return std::nullopt;
    Plan plan = plan_of_steps(glimpse.earlier);
    plan.insert(plan.end(), relay->begin(), relay->end());
    return plan;
}

std::optional<Plan> PlanSearch::advance(Trials& trials, Meter& meter,
                                        const std::function<bool(const Forecast&)>& is_wanted) {
    constexpr std::size_t most_looks = 3;
    const std::size_t before = meter.done();
    std::vector<Plan> plans;
    for (const Find& find : exploration_.advance(trials, meter))
        plans.emplace_back(plan_of_steps(find.earlier)).push_back({find.arrangement});
    exploring_work_ += meter.done() - before;
    if (std::optional<Plan> relay = relays_ ? try_a_relay(trials.front(), meter) : std::nullopt)
        plans.push_back(std::move(*relay));
    const auto looks_at = [&](const Forecast& forecast) -> std::size_t& {
        return looks_[{forecast.route, forecast.steps, puzzle_.pieces_moved(forecast.footprint)}];
    };
    std::optional<Forecast> best;
    for (Plan& plan : plans) {
        Forecast forecast = forecast_of(std::move(plan), trials.front());
        if ((!best || forecast.steps < best->steps) && is_wanted(forecast) && looks_at(forecast) < most_looks)
            best = std::move(forecast);
    }
    meter.add(trials.front().take_work());
    if (!best) return std::nullopt;
    ++looks_at(*best);
    return std::move(best->plan);
}

}  // namespace moonbeam
