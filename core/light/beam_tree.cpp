#include "core/light/beam_tree.hpp"

#include <list>
#include <map>
#include <utility>

#include "core/light/cast.hpp"
#include "core/light/optics.hpp"
#include "core/light/quick_cast.hpp"

namespace moonbeam {
namespace {

bool same_ray(const Ray& a, const Ray& b) {
    constexpr double same_direction = 1e-9;
    return touches(a.origin, b.origin) && distance(a.direction, b.direction) <= same_direction;
}

class BeamTree {
public:
    BeamTree(const Scene& scene, ObjectIndex light, Allowance& allowance, Trace& trace)
        : scene_(scene), light_(light), allowance_(allowance), trace_(trace) {}

    // Breadth first, so that a hall of splitters spends its budget near the light and not down one branch.
    void shine(const Branch& first) {
        std::optional<std::size_t> parent;
        for (Branch branch = first;; waiting_.pop_front()) {
            const std::size_t first_leg = trace_.legs.size();
            trace_.beams.push_back({light_, first_leg, 0, parent});
            follow(std::move(branch));
            trace_.beams.back().leg_count = trace_.legs.size() - first_leg;
            if (waiting_.empty()) return;
            std::tie(branch, parent) = std::move(waiting_.front());
        }
    }

private:
    struct Sent {
        Ray ray;
        Color color;
        std::size_t by_beam;
    };

    static void end(Leg& leg, Event event) {
        leg.event = event;
        leg.onward.reset();
    }

    void stop_now_and_then() {
        constexpr std::size_t tests_between_stops = 10'000;
        if (tests_at_last_stop_ - allowance_.tests < tests_between_stops) return;
        tests_at_last_stop_ = allowance_.tests;
        stop_if_asked();
    }

    void count_nesting(std::size_t pieces) {
        constexpr std::size_t pieces_per_test = 16;  // A hit copies and searches the list of them.
        trace_.nesting += pieces;
        allowance_.tests -= std::min(allowance_.tests, pieces / pieces_per_test);
    }

    void follow(Branch branch) {
        // Between forks and changes of colour light can be run backwards, so a path that repeats at all
        // comes back to its first bounce.
        std::optional<Ray> first_bounce;
        while (true) {
            stop_now_and_then();
            // Of a run of plain legs, all but the last are reflections that need no second look.
            const std::size_t plain =
                cast_plain_legs(scene_, branch.ray, branch.color, first_bounce ? allowance_.bounces + 1 : 1,
                                first_bounce.value_or(branch.ray).origin, allowance_.tests, trace_.legs);
            if (plain > 0) allowance_.bounces -= plain - 1;
            Leg& leg =
                plain > 0
                    ? trace_.legs.back()
                    : trace_.legs.emplace_back(cast_leg(scene_, branch.ray, branch.color, allowance_.tests));
            allowance_.ran_short = allowance_.ran_short || leg.event == Event::limit;
            if (!leg.onward) return;
            if (leg.event != Event::reflect) {
                count_nesting(branch.media.size());
                std::vector<Branch> branches = scatter(scene_, leg, branch.media);
                if (leg.event == Event::split || branches.size() > 1) return fork(leg, std::move(branches));
                if (branches.front().color != branch.color) first_bounce.reset();
                branch = std::move(branches.front());
            }
            branch.ray = {leg.to, *leg.onward};
            if (first_bounce && same_ray(*first_bounce, branch.ray)) return end(leg, Event::loop);
            if (allowance_.bounces == 0) return end(leg, Event::limit);
            --allowance_.bounces;
            if (!first_bounce) first_bounce = branch.ray;
        }
    }

    // A ray that has been sent before would only draw the same light again. That is a loop if this beam
    // descends from it; otherwise two branches have joined.
    void fork(Leg& leg, std::vector<Branch> branches) {
        bool looped = false;
        std::erase_if(branches, [&](const Branch& branch) {
            const Sent* earlier = find_sent(branch);
            looped = looped || (earlier != nullptr && descends_from(earlier->by_beam));
            return earlier != nullptr;
        });
        if (branches.empty()) return end(leg, looped ? Event::loop : leg.event);
        if (allowance_.bounces == 0) return end(leg, Event::limit);
        --allowance_.bounces;
        constexpr std::size_t tests_per_fork = 100;  // It takes about that long.
        allowance_.tests -= std::min(allowance_.tests, tests_per_fork);
        const std::size_t beam = trace_.beams.size() - 1;
        for (Branch& branch : branches) {
            sent_.emplace(key_of(branch.ray), Sent{branch.ray, branch.color, beam});
            waiting_.emplace_back(std::move(branch), beam);
        }
    }

    // Rays that are the same have keys within a few touch distances; others seldom do.
    static double key_of(const Ray& ray) {
        return dot(ray.origin, {1, 0.6180339887}) + dot(ray.direction, {7.3, 3.1});
    }

    const Sent* find_sent(const Branch& branch) const {
        const double key = key_of(branch.ray);
        for (auto near = sent_.lower_bound(key - 2 * touch_distance);
             near != sent_.end() && near->first <= key + 2 * touch_distance; ++near) {
            if (near->second.color == branch.color && same_ray(near->second.ray, branch.ray))
                return &near->second;
        }
        return nullptr;
    }

    bool descends_from(std::size_t ancestor) const {
        std::optional<std::size_t> beam = trace_.beams.size() - 1;
        while (beam && *beam > ancestor) beam = trace_.beams[*beam].parent;
        return beam == ancestor;
    }

    const Scene& scene_;
    ObjectIndex light_;
    Allowance& allowance_;
    Trace& trace_;
    std::size_t tests_at_last_stop_ = allowance_.tests;
    std::list<std::pair<Branch, std::size_t>> waiting_;
    std::multimap<double, Sent> sent_;
};

}  // namespace

std::vector<Ray> rays_of(const Object& light) {
    const Light& kind = std::get<Light>(light.kind);
    if (kind.beams == 1) return {{light.position, direction_of(light.angle)}};
    const auto count = static_cast<double>(kind.beams);
    // All the way round, the last beam must not fall on the first.
    const double spread = kind.spread == 360 ? 360 - 360 / count : kind.spread;
    std::vector<Ray> rays;
    for (std::int64_t i = 0; i < kind.beams; ++i) {
        const double place = static_cast<double>(i) / (count - 1) - 0.5;
        rays.push_back({to_level(light, {0, kind.width * place}),
                        direction_of(wrap_degrees(light.angle) + spread * place)});
    }
    return rays;
}

void trace_beam_tree(const Scene& scene, ObjectIndex light, Allowance& allowance, Trace& trace) {
    stop_if_asked();
    const Object& object = scene.objects()[light];
    const Color color = std::get<Light>(object.kind).color;
    BeamTree tree(scene, light, allowance, trace);
    bool first = true;
    for (const Ray& ray : rays_of(object)) {
        if (!scene.bounds().grown(touch_distance).contains(ray.origin)) continue;
        // Without a budget for the further beams of fans, many fans could pass any bound.
        if (!std::exchange(first, false) && allowance.beams-- == 0) {
            trace.beams.push_back({light, trace.legs.size(), 1, std::nullopt});
            trace.legs.push_back(stopped_leg(ray, color));
            allowance.beams = 0;
            allowance.ran_short = true;
            return;
        }
        tree.shine({ray, color, media_at_start(scene, ray, allowance.tests)});
    }
}

}  // namespace moonbeam
