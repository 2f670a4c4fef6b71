#include "core/light/tracer.hpp"
#include "core/light/rules.hpp"

#include <utility>

#include "core/light/cast.hpp"

namespace moonbeam {
namespace {

class SharedBudget {
public:
    SharedBudget(std::size_t total, std::size_t users)
        : share_(total / 2 / std::max<std::size_t>(users, 1)), pool_(total - share_ * users) {}

    std::size_t take() { return share_ + std::exchange(pool_, 0); }
    void give_back(std::size_t unused) { pool_ += unused; }
    std::size_t share() const { return share_; }

private:
    std::size_t share_;
    std::size_t pool_;
};

void put_in_file_order(Trace& trace) {
    if (std::ranges::is_sorted(trace.beams, {}, &Beam::light)) return;
    // A light's beams stay together, so each stays as far from its parent as it was.
    for (std::size_t i = 0; i < trace.beams.size(); ++i) {
        if (std::optional<std::size_t>& parent = trace.beams[i].parent) parent = i - *parent;
    }
    std::ranges::stable_sort(trace.beams, {}, &Beam::light);
    std::vector<Leg> legs;
    legs.reserve(trace.legs.size());
    for (std::size_t i = 0; i < trace.beams.size(); ++i) {
        stop_if_asked();
        Beam& beam = trace.beams[i];
        const std::span<const Leg> own = trace.legs_of(beam);
        beam.first_leg = legs.size();
        if (beam.parent) beam.parent = i - *beam.parent;
        legs.insert(legs.end(), own.begin(), own.end());
    }
    trace.legs = std::move(legs);
}

bool was_cut_short(const Allowance& left, std::size_t granted, const TraceLimits& limits) {
    return left.ran_short || left.tests == 0 || (left.bounces == 0 && granted < limits.bounces_per_light);
}

void trace_in_id_order(const Scene& scene, const TraceLimits& limits, TracingRoom& room, Trace& trace) {
    std::vector<ObjectIndex> lights = scene.lights();
    std::ranges::sort(lights, {}, [&](ObjectIndex i) -> const std::string& { return scene.objects()[i].id; });
    SharedBudget bounces(limits.total_bounces, lights.size());
    SharedBudget tests(limits.total_tests, lights.size());
    SharedBudget beams(limits.total_fan_beams, lights.size());
    for (const ObjectIndex light : lights) {
        const std::size_t offered = bounces.take();
        const std::size_t granted = std::min(offered, limits.bounces_per_light);
        Allowance allowance{granted, tests.take(), beams.take()};
        trace_beam_tree(scene, light, allowance, room, trace);
        trace.cut_short = trace.cut_short || was_cut_short(allowance, granted, limits);
        bounces.give_back(offered - granted + allowance.bounces);
        tests.give_back(allowance.tests);
        beams.give_back(allowance.beams);
    }
    put_in_file_order(trace);
}

// It keeps its memory.
void clear(Trace& trace) {
    trace.legs.clear();
    trace.beams.clear();
    trace.houses.clear();
    trace.sensors.clear();
    trace.failed_goal.reset();
    trace.cut_short = false;
    trace.nesting = 0;
}

void append_trace(Trace& trace, const Trace& more) {
    const std::size_t earlier_beams = trace.beams.size();
    for (Beam beam : more.beams) {
        beam.first_leg += trace.legs.size();
        if (beam.parent) *beam.parent += earlier_beams;
        trace.beams.push_back(beam);
    }
    trace.legs.insert(trace.legs.end(), more.legs.begin(), more.legs.end());
    trace.nesting += more.nesting;
}

// While every light gets by on its own share, their order does not matter. False as soon as one does not.
bool trace_side_by_side(const Scene& scene, const TraceLimits& limits, TracingRoom& room, Trace& trace) {
    constexpr std::size_t lights_per_thread = 32;
    const std::vector<ObjectIndex>& lights = scene.lights();
    const auto share_of = [&](std::size_t total) { return SharedBudget(total, lights.size()).share(); };
    const Allowance share{std::min(share_of(limits.total_bounces), limits.bounces_per_light),
                          share_of(limits.total_tests), share_of(limits.total_fan_beams)};
    const std::size_t parts =
        std::max<std::size_t>(1, std::min(limits.threads, lights.size() / lights_per_thread));
    std::vector<std::pair<TracingRoom, Trace>> later_parts(parts - 1);
    std::atomic<bool> enough = true;
    parallel_for(parts, parts, [&](std::size_t /*thread*/, std::size_t part) {
        TracingRoom& own_room = part == 0 ? room : later_parts[part - 1].first;
        Trace& own_trace = part == 0 ? trace : later_parts[part - 1].second;
        for (std::size_t i = part * lights.size() / parts; i < (part + 1) * lights.size() / parts && enough;
             ++i) {
            Allowance allowance = share;
            trace_beam_tree(scene, lights[i], allowance, own_room, own_trace);
            if (was_cut_short(allowance, share.bounces, limits)) enough = false;
        }
    });
    for (std::size_t part = 0; enough && part < later_parts.size(); ++part)
        append_trace(trace, later_parts[part].second);
    return enough;
}

void receive(Trace& trace, ObjectIndex object, Color color) {
    for (std::vector<Reception>* list : {&trace.houses, &trace.sensors}) {
        const auto entry = std::ranges::lower_bound(*list, object, {}, &Reception::object);
        if (entry != list->end() && entry->object == object) entry->received = entry->received | color;
    }
}

void pass_checkpoints(const Scene& scene, const Leg& leg, std::size_t& tests_left, Trace& trace) {
    const std::size_t tests = tests_of_a_leg + tests_among(scene.heaps(), leg.path());
    if (tests > tests_left) {
        trace.cut_short = true;
        tests_left = 0;
        return;
    }
    tests_left -= tests;
    stop_if_asked();
    visit_checkpoints_on(scene, leg, [&](ObjectIndex checkpoint) { receive(trace, checkpoint, leg.color); });
}

// Fills in which houses, sleepers, switches and checkpoints the legs of `trace` light. Looking for
// checkpoints may test `tests` surfaces; any that it has not found by then count as dark.
void add_receptions(const Scene& scene, std::size_t tests, Trace& trace) {
    const ObjectList& objects = scene.objects();
    for (const ObjectIndex house : scene.houses()) trace.houses.push_back({house});
    for (const ObjectIndex sensor : scene.sensors()) trace.sensors.push_back({sensor});
    for (const Beam& beam : trace.beams) {
        const Leg& last = trace.legs_of(beam).back();
        if (last.event == Event::absorb && last.object) receive(trace, *last.object, last.color);
    }
    if (std::ranges::any_of(scene.sensors(),
                            [&](ObjectIndex i) { return objects[i].facts().material == Material::sensor; })) {
        for (const Leg& leg : trace.legs) pass_checkpoints(scene, leg, tests, trace);
    }
    for (std::vector<Reception>* list : {&trace.houses, &trace.sensors}) {
        for (Reception& entry : *list) {
            const Object& object = objects[entry.object];
            entry.lit = is_lit_by(wanted_color(object.kind), entry.received);
            const bool fails = object.facts().goal == (entry.lit ? GoalRole::keep_dark : GoalRole::light_up);
            if (fails && !trace.failed_goal) trace.failed_goal = entry.object;
        }
    }
}

}  // namespace

std::size_t legs_always_traced(const Level& level) {
    std::size_t lights = 0;
    std::size_t most_beams = 1;
    std::size_t corners = 0;
    for (const Object& object : level.objects) {
        if (object.facts().material) corners += outline_of(object).corner_count();
        if (const auto* light = object.as<Light>()) {
            ++lights;
            most_beams = std::max(most_beams, static_cast<std::size_t>(light->beams));
        }
    }
    const TraceLimits limits;
    const auto share_of = [&](std::size_t total) { return SharedBudget(total, lights).share(); };
    if (most_beams > share_of(limits.total_fan_beams)) return 0;
    // For one leg, a corner may be charged at a joint, in a heap and as part of some glass.
    constexpr std::size_t charges_of_a_corner = 3;
    const std::size_t dearest_leg = tests_of_a_leg + tests_of_a_fork + charges_of_a_corner * corners;
    return std::min({limits.bounces_per_light, share_of(limits.total_bounces),
                     share_of(limits.total_tests) / dearest_leg});
}

void trace_light(const Scene& scene, const TraceLimits& limits, TracingRoom& room, Trace& trace) {
    clear(trace);
    if (!trace_side_by_side(scene, limits, room, trace)) {
        clear(trace);
        trace_in_id_order(scene, limits, room, trace);
    }
    add_receptions(scene, limits.total_tests, trace);
}

void trace_light(const Scene& scene, const TraceLimits& limits, Trace& trace) {
    TracingRoom room;
    trace_light(scene, limits, room, trace);
}

Trace trace_light(const Scene& scene, const TraceLimits& limits) {
    Trace trace;
    trace_light(scene, limits, trace);
    return trace;
}

}  // namespace moonbeam
