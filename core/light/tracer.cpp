#include "core/light/tracer.hpp"

#include <utility>

#include "core/light/cast.hpp"

namespace moonbeam {
namespace {

class SharedBudget {
public:
    SharedBudget(std::size_t total, std::size_t users)
        : share_(total / 2 / users), pool_(total - share_ * users) {}

    std::size_t take() { return share_ + std::exchange(pool_, 0); }
    void give_back(std::size_t unused) { pool_ += unused; }

private:
    std::size_t share_;
    std::size_t pool_;
};

struct Allowance {
    std::size_t bounces = 0;
    std::size_t tests = 0;
};

bool repeats(const Leg& earlier, const Leg& leg) {
    constexpr double same_direction = 1e-9;
    return touches(earlier.to, leg.to) && earlier.onward && leg.onward &&
           distance(*earlier.onward, *leg.onward) <= same_direction;
}

void follow_beam(const Scene& scene, Ray ray, Color color, Allowance& allowance, std::vector<Leg>& legs) {
    const std::size_t first = legs.size();
    while (true) {
        Leg& leg = legs.emplace_back(cast_leg(scene, ray, allowance.tests));
        leg.color = color;
        if (!leg.onward) return;
        // Reflection can be run backwards, so a path that repeats at all comes back to its first bounce.
        const bool looped = legs.size() > first + 1 && repeats(legs[first], leg);
        if (looped || allowance.bounces == 0) {
            leg.event = looped ? Event::loop : Event::limit;
            leg.onward.reset();
            return;
        }
        --allowance.bounces;
        ray = {leg.to, *leg.onward};
    }
}

void put_in_file_order(Trace& trace) {
    if (std::ranges::is_sorted(trace.beams, {}, &Beam::light)) return;
    std::ranges::stable_sort(trace.beams, {}, &Beam::light);
    std::vector<Leg> legs;
    legs.reserve(trace.legs.size());
    for (Beam& beam : trace.beams) {
        const std::span<const Leg> own = trace.legs_of(beam);
        beam.first_leg = legs.size();
        legs.insert(legs.end(), own.begin(), own.end());
    }
    trace.legs = std::move(legs);
}

void light_houses(const Scene& scene, Trace& trace) {
    for (const ObjectIndex house : scene.houses()) trace.houses.push_back({house});
    for (const Beam& beam : trace.beams) {
        const Leg& last = trace.legs_of(beam).back();
        if (last.event != Event::absorb || !last.object) continue;
        const auto entry = std::ranges::lower_bound(trace.houses, *last.object, {}, &HouseLight::house);
        if (entry == trace.houses.end() || entry->house != *last.object) continue;
        entry->received = entry->received | last.color;
        const std::optional<Color> wanted = std::get<House>(scene.objects()[entry->house].kind).color;
        entry->lit = !wanted || *wanted == entry->received;
    }
}

}  // namespace

Trace trace_light(const Scene& scene, const TraceLimits& limits) {
    const ObjectList& objects = scene.objects();
    std::vector<ObjectIndex> lights = scene.lights();
    std::erase_if(lights, [&](ObjectIndex i) {
        return !scene.bounds().grown(touch_distance).contains(objects[i].position);
    });
    std::ranges::sort(lights, {}, [&](ObjectIndex i) -> const std::string& { return objects[i].id; });

    Trace trace;
    SharedBudget bounces(limits.total_bounces, std::max<std::size_t>(lights.size(), 1));
    SharedBudget tests(limits.total_tests, std::max<std::size_t>(lights.size(), 1));
    for (const ObjectIndex index : lights) {
        const Object& light = objects[index];
        const std::size_t offered = bounces.take();
        const std::size_t granted = std::min(offered, limits.bounces_per_light);
        Allowance allowance{granted, tests.take()};
        const std::size_t first_leg = trace.legs.size();
        follow_beam(scene, {light.position, direction_of(light.angle)}, std::get<Light>(light.kind).color,
                    allowance, trace.legs);
        trace.beams.push_back({index, first_leg, trace.legs.size() - first_leg, std::nullopt});
        bounces.give_back(offered - granted + allowance.bounces);
        tests.give_back(allowance.tests);
    }
    put_in_file_order(trace);
    light_houses(scene, trace);
    return trace;
}

}  // namespace moonbeam
