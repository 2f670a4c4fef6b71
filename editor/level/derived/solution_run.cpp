#include "editor/level/derived/solution_run.hpp"

#include <utility>

#include "core/game/solved.hpp"
#include "core/game/steps.hpp"
#include "core/play/session/course.hpp"
#include "editor/level/derived/packing.hpp"
#include "editor/level/edits/solution_edits.hpp"

namespace moonbeam::editor {
namespace {

Indices switches_and_gates(const Level& level) {
    constexpr std::size_t most_lanes = 32;
    if (!has_gates(level)) return {};
    Indices indices = indices_where(
        level.objects, [](const Object& object) { return object.is<Switch>() || object.is<Gate>(); });
    indices.resize(std::min(indices.size(), most_lanes));
    std::ranges::stable_sort(indices, {}, [&](std::size_t i) { return level.objects[i].is<Gate>(); });
    return indices;
}

// The game stays as it is until `end`.
void extend_lane(SolutionRun::Lane& lane, const Game& game, std::size_t object, Tick end) {
    bool is_lit = false;
    if (const auto* gate = game.level().objects[object].as<Gate>()) {
        if (!gate->open) return;
    } else {
        if (!is_switched_on(game, static_cast<ObjectIndex>(object))) return;
        is_lit = game.trace().light_on(static_cast<ObjectIndex>(object))->lit;
    }
    const SolutionRun::Stretch now{game.tick(), end, !lane.is_gate && !is_lit};
    if (lane.stretches.empty() || lane.stretches.back().to != now.from ||
        lane.stretches.back().is_remembered != now.is_remembered)
        lane.stretches.push_back(now);
    lane.stretches.back().to = end;
}

std::vector<SolutionRun::Lane> lanes_until(const Level& level, Tick end) {
    const Indices objects = switches_and_gates(level);
    if (objects.empty()) return {};
    std::vector<SolutionRun::Lane> lanes;
    for (const std::size_t i : objects) lanes.push_back({level.objects[i].id, level.objects[i].is<Gate>()});
    const Steps steps = steps_of(level.solution);
    const TickCost cost(level);
    Game game(level);
    std::size_t work = 0;
    for (auto next = steps.begin(); game.tick() < end && work < most_watching_work; work += cost.of(game)) {
        if (next != steps.end() && next->tick == game.tick() && !game.make((next++)->moves)) break;
        const Tick until =
            game.tick() +
            std::min(game.quiet_ticks(), std::min(end, next != steps.end() ? next->tick : end) - game.tick());
        for (std::size_t i = 0; i < lanes.size(); ++i) extend_lane(lanes[i], game, objects[i], until);
        game.run(until - game.tick());
    }
    return lanes;
}

}  // namespace

SolutionRun run_solution(const Level& level) {
    constexpr Tick marked_after_a_loss = 30 * ticks_per_second;
    SolutionRun run;
    const tl::expected<Outcome, Refusal> outcome =
        level.solution.empty() ? Outcome{} : play_out(level, level.solution);
    if (outcome) {
        run.won_at = outcome->won_at;
    } else {
        run.refused_at = outcome.error().tick;
    }
    if (!level.solution.empty()) run.fault = fault_in_solution(level, outcome).value_or("");
    run.lanes =
        lanes_until(level, run.won_at ? *run.won_at + 1 : last_step_tick(level) + marked_after_a_loss);
    return run;
}

bool needs_timeline(const Level& level) {
    return changes_by_itself(level) || last_step_tick(level) > 0;
}

std::optional<std::size_t> lanes_under_steps(const Level& level) {
    if (!needs_timeline(level) || std::ranges::none_of(level.objects, &Object::is_piece)) return std::nullopt;
    return switches_and_gates(level).size();
}

bool SolutionWatch::take_run(const DerivedInputs& inputs, Grace grace) {
    if (!poll_and_warn(job_, inputs.warnings, "The solution's steps could not be played", grace))
        return false;
    run_ = job_.result();
    return true;
}

bool SolutionWatch::update(const DerivedInputs& inputs) {
    const Document& document = inputs.edited.document();
    const bool news = take_run(inputs, {});
    // A drag lets each play end, or a slow one would never be seen.
    if (revision_ == document.revision() || (document.previewing() && job_.running())) return news;
    revision_ = document.revision();
    const Level& level = document.level();
    if (!needs_timeline(document.committed()) || (level.solution.empty() && !has_gates(level))) {
        job_.forget();
        return std::exchange(run_, std::nullopt).has_value();
    }
    job_.start_portable([](auto& link, const Level& played) { link.publish(run_solution(played)); }, level);
    // An ordinary solution is played within this, so that its verdict comes in the same frame.
    constexpr Grace quick_run{4};
    return take_run(inputs, document.previewing() ? Grace{} : quick_run) || news;
}

}  // namespace moonbeam::editor
