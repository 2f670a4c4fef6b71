#include "core/light/beam_tree.hpp"

#include <utility>

#include "core/light/cast.hpp"
#include "core/light/rules.hpp"
#include "core/light/same_ray.hpp"

namespace moonbeam {

class BeamTree {
public:
    BeamTree(const Scene& scene, ObjectIndex light, Allowance& allowance, TracingRoom& room, Trace& trace)
        : scene_(scene), light_(light), allowance_(allowance), room_(room), trace_(trace) {
        room_.spare_waiting_.splice(room_.spare_waiting_.end(), room_.waiting_);
        while (!room_.sent_.empty()) room_.spare_sent_.push_back(room_.sent_.extract(room_.sent_.begin()));
    }

    // Breadth first, so that a hall of splitters spends its budget near the light and not down one branch.
    void shine(const Ray& ray, Color color) {
        Branch& branch = room_.present_;
        branch.ray = ray;
        branch.color = color;
        find_media(scene_, branch, allowance_.tests, room_.outline_);
        const Surface* starts_on = nullptr;
        for (std::optional<std::size_t> parent;;) {
            const std::size_t first_leg = trace_.legs.size();
            trace_.beams.push_back({light_, first_leg, 0, parent});
            follow(branch, starts_on);
            trace_.beams.back().leg_count = trace_.legs.size() - first_leg;
            if (room_.waiting_.empty()) return;
            branch = room_.waiting_.front().branch;
            parent = room_.waiting_.front().parent;
            starts_on = room_.waiting_.front().starts_on;
            room_.spare_waiting_.splice(room_.spare_waiting_.begin(), room_.waiting_, room_.waiting_.begin());
        }
    }

private:
    using Sent = TracingRoom::Sent;

    /// What the last leg ended on.
    struct Landing {
        const Surface* straight = nullptr;
        const Surface* alone = nullptr;  ///< If nothing else is there.
    };

    static void end(Leg& leg, Event event) {
        leg.event = event;
        leg.onward.reset();
    }

    void stop_now_and_then() {
        constexpr std::size_t tests_between_stops = 100 * tests_of_a_leg;
        if (tests_at_last_stop_ - allowance_.tests < tests_between_stops) return;
        tests_at_last_stop_ = allowance_.tests;
        stop_if_asked();
    }

    void count_nesting(std::size_t pieces) {
        constexpr std::size_t pieces_per_test = 16;  // A hit copies and searches the list of them.
        trace_.nesting += pieces;
        allowance_.tests -= std::min(allowance_.tests, pieces / pieces_per_test);
    }

    // Adds one leg or more. All but the last are reflections that need no second look.
    Leg& cast(const Branch& branch, const std::optional<Ray>& first_bounce, Landing& landing) {
        constexpr std::size_t longest_run = 256;
        std::vector<Leg>& legs = trace_.legs;
        if (allowance_.tests < tests_of_a_leg) return stop(legs.emplace_back(), branch);
        const std::size_t most =
            first_bounce && scene_.heaps().empty()
                ? std::min({longest_run, allowance_.bounces + 1, allowance_.tests / tests_of_a_leg})
                : 1;
        const std::size_t plain =
            cast_plain_legs(scene_, branch.ray, branch.color, most, first_bounce.value_or(branch.ray).origin,
                            landing.straight, legs);
        std::size_t tests = std::max<std::size_t>(plain, 1) * tests_of_a_leg;
        if (plain > 0) {
            allowance_.bounces -= plain - 1;
            landing.alone = landing.straight;
        } else {
            const Cast found = cast_leg(scene_, branch.ray, branch.color);
            legs.push_back(found.leg);
            landing = {found.surface != nullptr && !found.surface->arc ? found.surface : nullptr,
                       found.touching == 1 ? found.surface : nullptr};
            tests += found.touching > 1 ? found.touching : 0;
        }
        if (!scene_.heaps().empty()) tests += tests_among(scene_.heaps(), legs.back().path());
        if (tests > allowance_.tests) return stop(legs.back(), branch);
        allowance_.tests -= tests;
        return legs.back();
    }

    Leg& stop(Leg& leg, const Branch& branch) {
        allowance_.tests = 0;
        allowance_.ran_short = true;
        return leg = stopped_leg(branch.ray, branch.color);
    }

    void follow(Branch& branch, const Surface* starts_on) {
        // Between forks and changes of colour light can be run backwards, so a path that repeats at all
        // comes back to its first bounce.
        std::optional<Ray> first_bounce;
        Landing landing{starts_on};
        while (true) {
            stop_now_and_then();
            Leg& leg = cast(branch, first_bounce, landing);
            if (!leg.onward) return;
            if (leg.event != Event::reflect) {
                count_nesting(branch.media.size());
                scatter(scene_, leg, landing.alone, branch.media, room_.scattering_);
                const std::span<Branch> branches = room_.scattering_.branches();
                if (leg.event == Event::split || branches.size() > 1)
                    return fork(leg, branches, landing.straight);
                if (branches.front().color != branch.color) first_bounce.reset();
                branch = branches.front();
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
    void fork(Leg& leg, std::span<Branch> branches, const Surface* straight) {
        bool looped = false;
        std::size_t fresh = 0;
        for (Branch& branch : branches) {
            const Sent* earlier = find_sent(branch);
            looped = looped || (earlier != nullptr && descends_from(earlier->by_beam));
            if (earlier == nullptr && &branches[fresh++] != &branch) branches[fresh - 1] = branch;
        }
        if (fresh == 0) return end(leg, looped ? Event::loop : leg.event);
        if (allowance_.bounces == 0) return end(leg, Event::limit);
        --allowance_.bounces;
        allowance_.tests -= std::min(allowance_.tests, tests_of_a_fork);
        for (const Branch& branch : branches.first(fresh)) send(branch, straight);
    }

    void send(const Branch& branch, const Surface* straight) {
        const Sent sent{branch.ray, branch.color, trace_.beams.size() - 1};
        if (room_.spare_sent_.empty()) {
            room_.sent_.emplace(ray_key(branch.ray), sent);
        } else {
            room_.spare_sent_.back().key() = ray_key(branch.ray);
            room_.spare_sent_.back().mapped() = sent;
            room_.sent_.insert(std::move(room_.spare_sent_.back()));
            room_.spare_sent_.pop_back();
        }
        if (room_.spare_waiting_.empty()) room_.spare_waiting_.emplace_back();
        room_.waiting_.splice(room_.waiting_.end(), room_.spare_waiting_, room_.spare_waiting_.begin());
        room_.waiting_.back().branch = branch;
        room_.waiting_.back().parent = sent.by_beam;
        room_.waiting_.back().starts_on = straight;
    }

    const Sent* find_sent(const Branch& branch) const {
        const double key = ray_key(branch.ray);
        for (auto near = room_.sent_.lower_bound(key - same_ray_keys);
             near != room_.sent_.end() && near->first <= key + same_ray_keys; ++near) {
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
    TracingRoom& room_;
    Trace& trace_;
    std::size_t tests_at_last_stop_ = allowance_.tests;
};

Ray ray_of(const Object& light, std::int64_t number) {
    const Light& kind = std::get<Light>(light.kind);
    if (kind.beams == 1) return {light.position, direction_of(light.angle)};
    const auto count = static_cast<double>(kind.beams);
    // All the way round, the last beam must not fall on the first.
    const double spread = kind.spread == 360 ? 360 - 360 / count : kind.spread;
    const double place = static_cast<double>(number) / (count - 1) - 0.5;
    return {to_level(light, {0, kind.width * place}),
            direction_of(wrap_degrees(light.angle) + spread * place)};
}

void trace_beam_tree(const Scene& scene, ObjectIndex light, Allowance& allowance, TracingRoom& room,
                     Trace& trace) {
    stop_if_asked();
    const Object& object = scene.objects()[light];
    const Light& kind = std::get<Light>(object.kind);
    const Color color = kind.color;
    BeamTree tree(scene, light, allowance, room, trace);
    bool first = true;
    for (std::int64_t number = 0; number < kind.beams; ++number) {
        const Ray ray = ray_of(object, number);
        if (!shines_from(scene.bounds(), ray.origin)) continue;
        // Without a budget for the further beams of fans, many fans could pass any bound.
        if (!std::exchange(first, false) && allowance.beams-- == 0) {
            trace.beams.push_back({light, trace.legs.size(), 1, std::nullopt});
            trace.legs.push_back(stopped_leg(ray, color));
            allowance.beams = 0;
            allowance.ran_short = true;
            return;
        }
        tree.shine(ray, color);
    }
}

}  // namespace moonbeam
