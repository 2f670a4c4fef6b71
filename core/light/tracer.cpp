#include "core/light/tracer.hpp"

#include <utility>

#include "core/light/beam_tree.hpp"
#include "core/light/reception.hpp"

namespace moonbeam {
namespace {

class SharedBudget {
public:
    SharedBudget(std::size_t total, std::size_t users)
        : share_(total / 2 / std::max<std::size_t>(users, 1)), pool_(total - share_ * users) {}

    std::size_t take() { return share_ + std::exchange(pool_, 0); }
    void give_back(std::size_t unused) { pool_ += unused; }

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
        Beam& beam = trace.beams[i];
        const std::span<const Leg> own = trace.legs_of(beam);
        beam.first_leg = legs.size();
        if (beam.parent) beam.parent = i - *beam.parent;
        legs.insert(legs.end(), own.begin(), own.end());
    }
    trace.legs = std::move(legs);
}

}  // namespace

Trace trace_light(const Scene& scene, const TraceLimits& limits) {
    std::vector<ObjectIndex> lights = scene.lights();
    std::ranges::sort(lights, {}, [&](ObjectIndex i) -> const std::string& { return scene.objects()[i].id; });

    Trace trace;
    SharedBudget bounces(limits.total_bounces, lights.size());
    SharedBudget tests(limits.total_tests, lights.size());
    SharedBudget beams(limits.total_fan_beams, lights.size());
    for (const ObjectIndex light : lights) {
        const std::size_t offered = bounces.take();
        const std::size_t granted = std::min(offered, limits.bounces_per_light);
        Allowance allowance{granted, tests.take(), beams.take()};
        trace_beam_tree(scene, light, allowance, trace);
        bounces.give_back(offered - granted + allowance.bounces);
        tests.give_back(allowance.tests);
        beams.give_back(allowance.beams);
    }
    put_in_file_order(trace);
    add_receptions(scene, limits.total_tests, trace);
    return trace;
}

}  // namespace moonbeam
