#include "core/game/still.hpp"
#include "core/game/tray_rule.hpp"

#include "core/game/game.hpp"

namespace moonbeam {
namespace {

/// The light of each tick while only the gates change. After the last, it goes on at `repeats_from`.
struct GateCourse {
    struct Moment {
        std::vector<Reception> houses;
        bool meets_goals = false;
    };

    std::vector<Moment> moments;
    std::size_t repeats_from = 0;
};

Level with_gates_at_rest(const Level& authored, Level posed) {
    for (std::size_t i = 0; i < posed.objects.size(); ++i) {
        if (authored.objects[i].is<Gate>())
            posed.objects.edit(i, [&](Object& gate) { gate.kind = authored.objects[i].kind; });
    }
    return posed;
}

GateCourse course_from(Switches switches, const Level& authored, const Level& at_rest, Scene scene) {
    GateCourse course;
    std::vector<Switches> seen;
    while (std::ranges::count(seen, switches) == 0) {
        if (std::cmp_equal(seen.size(), gate_settling_ticks)) {
            course.repeats_from = seen.size() - 1;
            return course;
        }
        seen.push_back(switches);
        const Level level = posed_at(at_rest, 0, switches.signals());
        scene.update(level);
        const Trace trace = trace_light(scene);
        const auto is_on_board = [&](ObjectIndex i) { return level.objects[i].on_board(); };
        course.moments.push_back(
            {trace.houses, trace.meets_goals() && !unused_tray_piece(authored, trace, is_on_board)});
        switches.follow(level, trace, 0);
    }
    course.repeats_from = static_cast<std::size_t>(std::ranges::find(seen, switches) - seen.begin());
    return course;
}

bool wins_from_empty_houses(const GateCourse& course, std::size_t first, const Level& level) {
    // A house that has been lit for this long stays lit, so it is as good as full.
    const auto for_good = static_cast<Tick>(course.moments.size());
    std::vector<Tick> lit_ticks(course.moments.front().houses.size());
    std::size_t at = first;
    for (Tick tick = 0; tick < 3 * for_good; ++tick) {
        const GateCourse::Moment& moment = course.moments[at];
        bool are_all_full = true;
        for (std::size_t i = 0; i < lit_ticks.size(); ++i) {
            lit_ticks[i] = moment.houses[i].lit ? lit_ticks[i] + 1 : 0;
            const Tick needed = ticks_to_fill(std::get<House>(level.objects[moment.houses[i].object].kind));
            are_all_full = are_all_full && lit_ticks[i] >= std::min(needed, for_good + 1);
        }
        if (are_all_full && moment.meets_goals) return true;
        at = at + 1 < course.moments.size() ? at + 1 : course.repeats_from;
    }
    return false;
}

}  // namespace

Still still_of(const Level& level, const TraceLimits& limits) {
    Scene scene(level);
    Still still{level, trace_light(scene, limits)};
    settle_gates(still.level, scene, limits, still.trace);
    return still;
}

void settle_gates(Level& level, Scene& scene, const TraceLimits& limits, Trace& trace) {
    if (!has_gates(level)) return;
    const Level unworked = level;
    std::vector<Signals> seen{Signals{}};
    Switches switches;
    std::size_t legs_traced = 0;
    for (Tick round = 0; round < gate_settling_ticks; ++round) {
        switches.follow(level, trace);
        if (std::ranges::count(seen, switches.signals()) > 0) return;
        seen.push_back(switches.signals());
        if (legs_traced >= limits.total_bounces) {
            trace.cut_short = true;
            return;
        }
        level = posed_at(unworked, 0, switches.signals());
        scene.update(level);
        trace_light(scene, limits, trace);
        legs_traced += trace.legs.size();
    }
}

bool would_win_again(const Level& authored, const Level& posed, const Scene& scene,
                     const Switches& switches) {
    const Level at_rest = with_gates_at_rest(authored, posed);
    const GateCourse onward = course_from(switches, authored, at_rest, scene);
    if (wins_from_empty_houses(onward, onward.repeats_from, authored)) return true;

    Trace darkness;
    for (const ObjectIndex sensor : scene.sensors()) darkness.sensors.push_back({sensor});
    Switches rested = switches;
    rested.follow(posed, darkness, 0);
    return wins_from_empty_houses(course_from(rested, authored, at_rest, scene), 0, authored);
}

}  // namespace moonbeam
