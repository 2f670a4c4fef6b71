#include <fmt/core.h>

#include "core/check/dark_house.hpp"
#include "core/check/validators.hpp"
#include "core/game/game.hpp"
#include "core/game/solved.hpp"
#include "core/level/pose.hpp"

namespace moonbeam {
namespace {

constexpr double progress_before_solution = (progress_before_play + 1) / 2;

std::optional<std::string> odd_ending(const Leg& leg) {
    switch (leg.event) {
        case Event::corner: return "ends in a corner at " + place_text(leg.to) + ", where surfaces meet";
        case Event::loop: return "ends in a loop: it repeats its path from " + place_text(leg.to);
        case Event::limit: return "ends at the limit on bounces and work, at " + place_text(leg.to);
        case Event::reflect:
        case Event::absorb:
        case Event::split:
        case Event::pass:
        case Event::refract:
        case Event::edge: break;
    }
    return std::nullopt;
}

void check_beams(const Level& level, const Trace& trace, std::string_view when, Problems& problems) {
    std::set<std::pair<ObjectIndex, Event>> reported;
    for (const Beam& beam : trace.beams) {
        const Leg& last = trace.legs_of(beam).back();
        if (!reported.emplace(beam.light, last.event).second) continue;
        if (const std::optional<std::string> ending = odd_ending(last)) {
            problems.push_back({Severity::warning,
                                level.objects[beam.light].id,
                                fmt::format("{}its beam {}", when, *ending),
                                last.to,
                                {}});
        }
    }
}

Problem explain_loss(const Game& game) {
    const Trace& trace = game.trace();
    const auto dark = std::ranges::find(trace.houses, false, &Reception::lit);
    const std::optional<ObjectIndex> culprit = dark != trace.houses.end() ? dark->object : trace.failed_goal;
    const std::string start = "the stored solution does not win";
    if (const std::optional<ObjectIndex> unused = game.unused_piece(); unused && !culprit)
        return {Severity::error, game.level().objects[*unused].id,
                start + ": the whole tray must be used, and no light meets this piece"};
    if (!culprit)
        return {
            Severity::error,
            {},
            start + (game.deadline() ? " within the time limit" : ": the light does not last long enough")};
    const Object& object = game.level().objects[*culprit];
    const std::string why =
        object.facts().goal == GoalRole::keep_dark
            ? "the light wakes this sleeper"
            : fmt::format("this {} stays dark. {}", name_of(object.kind),
                          why_dark(game.scene(), trace, *culprit).value_or(DarkReason{}).text);
    return {Severity::error, object.id, start + ": " + why, bounds_of(object).centre()};
}

// `play_out` asks once in each second of the game whether to go on, which is when the progress moves.
tl::expected<Outcome, Refusal> play_with_progress(const Level& level, std::span<const Move> moves,
                                                  Interval progress) {
    Tick last_move = 0;
    for (const Move& move : moves) last_move = std::max(last_move, move.tick);
    const auto longest = static_cast<double>(last_move + longest_hold(level) + patience);
    double played = 0;
    report_progress(progress.from);
    return play_out(level, moves, [&] {
        played += ticks_per_second;
        report_progress(progress.from + (progress.to - progress.from) * std::min(1.0, played / longest));
        return false;
    });
}

void check_solution(const Level& level, const Trace& at_start, Problems& problems) {
    const auto outcome = play_with_progress(level, level.solution, {progress_before_solution, 1});
    const Fix forget{"Remove the solution", [](Level& edited) { edited.solution.clear(); }};
    if (!outcome) {
        const Refusal& refusal = outcome.error();
        const std::string when = refusal.tick > 0 ? fmt::format(" at tick {}", refusal.tick) : "";
        problems.push_back({Severity::error,
                            refusal.object,
                            fmt::format("the stored solution is not legal{}: {}", when, refusal.message()),
                            {},
                            forget});
        return;
    }
    // Gates get a moment to answer, so that the reason given is not merely that they start closed.
    Game game(level);
    if (!outcome->cut_short && last_step_tick(level) > 0) {
        // Its steps have been found legal, and the earlier ones may have opened gates.
        [[maybe_unused]] const auto played =
            game.replay(level.solution, outcome->won_at.value_or(tick_after_solution(level)) + 1);
    } else {
        // The solved state is made by moves, so that the game still knows which pieces came from the tray.
        const Level end = solved_state(level);
        if (!game.make(moves_between(level, end))) game = Game(end);
        if (has_gates(level)) game.run(gate_settling_ticks);
    }
    const Trace& solved = game.trace();
    if (outcome->cut_short && !*outcome) {
        problems.push_back(level_warning("the level is too large to play the stored solution to its end"));
    } else if (!*outcome && !solved.houses.empty()) {
        problems.push_back(explain_loss(game));
        problems.back().fix = forget;
    }
    if (solved.legs != at_start.legs) check_beams(level, solved, "when solved, ", problems);
}

}  // namespace

void check_play(const Level& level, const Scene& scene, Problems& problems) {
    const auto warn = [&](std::string message) { problems.push_back(level_warning(std::move(message))); };

    const bool has_light = std::ranges::any_of(level.objects, &Object::is<Light>);
    if (!has_light) warn("the level has no light, so it is a sandbox");
    if (scene.houses().empty()) warn("the level has no house, so it is a sandbox");

    const bool needs_tray = level.use_whole_tray && !std::ranges::all_of(level.objects, &Object::on_board);
    if (level.use_whole_tray && !needs_tray)
        warn("the whole tray must be used, but no piece comes from the tray");
    const Trace trace = trace_light(scene);
    const Outcome waiting =
        changes_by_itself(level)
            ? play_with_progress(level, {}, {progress_before_play, progress_before_solution}).value()
            : Outcome{};
    if (changes_by_itself(level) ? waiting.won_at.has_value() : trace.meets_goals() && !needs_tray) {
        warn(trace.meets_goals() ? "the level is won at the start, without a move"
                                 : "the level is won by waiting, without a move");
    } else if (has_light && !scene.houses().empty() &&
               std::ranges::none_of(level.objects, &Object::is_piece)) {
        warn(waiting.cut_short ? "the player may not move or turn anything, and the level is too large to "
                                 "see whether waiting wins"
                               : "the player may not move or turn anything, so the level cannot be won");
    }
    check_beams(level, trace, "", problems);
    if (!level.solution.empty()) check_solution(level, trace, problems);
}

}  // namespace moonbeam
