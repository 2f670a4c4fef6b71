#include "core/light/reception.hpp"

#include "core/light/rules.hpp"

namespace moonbeam {
namespace {

void receive(Trace& trace, ObjectIndex object, Color color) {
    for (std::vector<Reception>* list : {&trace.houses, &trace.sensors}) {
        const auto entry = std::ranges::lower_bound(*list, object, {}, &Reception::object);
        if (entry != list->end() && entry->object == object) entry->received = entry->received | color;
    }
}

void pass_checkpoints(const Scene& scene, const Leg& leg, std::size_t& tests_left, Trace& trace) {
    const std::size_t tests = tests_of_a_leg + tests_among(scene.heaps(), {leg.from, leg.to});
    if (tests > tests_left) {
        trace.cut_short = true;
        tests_left = 0;
        return;
    }
    tests_left -= tests;
    stop_if_asked();
    visit_checkpoints_on(scene, leg, [&](ObjectIndex checkpoint) { receive(trace, checkpoint, leg.color); });
}

}  // namespace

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

}  // namespace moonbeam
