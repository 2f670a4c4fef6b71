#include "core/solve/steps/play_search.hpp"

namespace moonbeam {

PlaySearch::PlaySearch(StillQuestions& questions, const Landmarks& landmarks, Playthrough start,
                       std::optional<std::size_t> most_steps, std::uint64_t seed)
    : start_(std::move(start)),
      most_steps_(most_steps.value_or(std::numeric_limits<std::size_t>::max())),
      search_(start_.puzzle(), landmarks, start_.puzzle().pieces().size(),
              {std::min(most_steps_, most_planned_steps), start_.switches_on()}, seed) {
    // Without a switch, its one question would be the puzzle itself.
    if (!start_.puzzle().switches().empty())
        proof_.emplace(questions, PlayPattern{.most_steps = most_steps, .first_on = start_.switches_on()});
}

std::optional<Steps> PlaySearch::advance(Trials& trials, Meter& meter) {
    const bool proves =
        proof_ && !proof_->finished() && proving_work_ * (proof_->is_hopeful() ? 1 : 7) <= other_work_;
    const std::size_t before = meter.done();
    const std::optional<Plan> plan =
        proves ? proof_->advance(meter) : search_.advance(trials, meter, [&](const Forecast& forecast) {
            return forecast.steps <= most_steps_;
        });
    std::optional<Steps> steps = plan ? winning_ticks_for(*plan, start_, meter) : std::nullopt;
    (proves ? proving_work_ : other_work_) += meter.done() - before;
    return steps;
}

}  // namespace moonbeam
