#include <fmt/core.h>

#include "core/check/dark_house.hpp"
#include "core/check/validators.hpp"
#include "core/game/game.hpp"
#include "core/level/pose.hpp"

namespace moonbeam {
namespace {

std::optional<std::string> odd_ending(const Leg& leg) {
    switch (leg.event) {
        case Event::corner: return "ends in a corner at " + place_text(leg.to) + ", where surfaces meet";
        case Event::loop: return "ends in a loop: it repeats its path from " + place_text(leg.to);
        case Event::limit: return "ends at the limit on bounces and work, at " + place_text(leg.to);
        case Event::reflect:
        case Event::absorb:
        case Event::edge: break;
    }
    return std::nullopt;
}

void check_beams(const Level& level, const Trace& trace, std::string_view when, Problems& problems) {
    for (const Beam& beam : trace.beams) {
        const Leg& last = trace.legs_of(beam).back();
        if (const std::optional<std::string> ending = odd_ending(last)) {
            problems.push_back({Severity::warning,
                                level.objects[beam.light].id,
                                fmt::format("{}its beam {}", when, *ending),
                                last.to,
                                {}});
        }
    }
}

void check_solution(const Level& level, const Trace& at_start, Problems& problems) {
    const auto outcome = play_out(level, level.solution);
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
    const Scene scene(solved_state(level));
    const Trace solved = trace_light(scene);
    if (!*outcome && !solved.houses.empty()) {
        const auto dark = std::ranges::find(solved.houses, false, &HouseLight::lit);
        const ObjectIndex house = (dark != solved.houses.end() ? *dark : solved.houses.front()).house;
        problems.push_back({Severity::error, level.objects[house].id,
                            "the stored solution does not win: this house stays dark. " +
                                why_dark(scene, solved, house).value_or(DarkReason{}).text,
                            bounds_of(level.objects[house]).centre(), forget});
    }
    if (solved.legs != at_start.legs) check_beams(level, solved, "when solved, ", problems);
}

}  // namespace

void check_play(const Level& level, const Scene& scene, Problems& problems) {
    const auto warn = [&](std::string message) {
        problems.push_back({Severity::warning, {}, std::move(message), {}, {}});
    };
    const auto any_object = [&](const auto& test) { return std::ranges::any_of(level.objects, test); };
    const bool has_light = any_object([](const Object& object) { return object.is<Light>(); });
    if (!has_light) warn("the level has no light, so it is a sandbox");
    if (scene.houses().empty()) warn("the level has no house, so it is a sandbox");

    const Trace trace = trace_light(scene);
    if (trace.all_houses_lit()) {
        warn("the level is won at the start, without a move");
    } else if (has_light && !scene.houses().empty() &&
               !any_object([](const Object& object) { return object.player.any(); })) {
        warn("the player may not move or turn anything, so the level cannot be won");
    }
    check_beams(level, trace, "", problems);
    if (!level.solution.empty()) check_solution(level, trace, problems);
}

}  // namespace moonbeam
