#include "core/light/quick_cast.hpp"

#include "core/light/approach.hpp"
#include "core/light/level_edge.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t tests_of_a_slow_leg = 500;

struct Sighting {
    const Surface* start = nullptr;  ///< What the ray starts on, which it cannot hit.

    const Surface* nearest = nullptr;
    Vec2 point;
    double distance = infinity;
    double blur = infinity;    ///< From this far along the ray, `nearest` may touch it.
    double others = infinity;  ///< The same for every other surface. Negative if any needs the full rules.

    void look_at(const Ray& ray, const Surface& surface) {
        const Segment& segment = surface.segment;
        const double off_a = cross(ray.direction, segment.a - ray.origin);
        const double off_b = cross(ray.direction, segment.b - ray.origin);
        if (surface.arc || std::min(std::abs(off_a), std::abs(off_b)) <= 4 * touch_distance ||
            surface.front == Material::sensor) [[unlikely]]
            return look_at_awkward(ray, surface);
        if (off_a * off_b > 0) return;
        // The walk waits for this, so it does not go by way of the point. Its rounding is far below `slack`.
        const double along = dot(segment.a - ray.origin, ray.direction) +
                             dot(segment.b - segment.a, ray.direction) * (off_a / (off_a - off_b));
        // The flatter a crossing, the longer the stretch of the ray that touches the surface.
        const double slack = 4 * touch_distance *
                             (std::abs(segment.b.x - segment.a.x) + std::abs(segment.b.y - segment.a.y)) /
                             std::abs(off_a - off_b);
        if (along < -slack) return;
        if (along <= slack && start == nullptr && touches(segment, ray.origin)) {
            start = &surface;
            return;
        }
        if (along >= distance || along <= slack) {
            others = std::min(others, along - slack);
            return;
        }
        others = std::min(others, blur);
        nearest = &surface;
        point = crossing_of(ray, segment, off_a, off_b);
        distance = along;
        blur = along - slack;
    }

    bool is_clear_of_start(Vec2 end) const {
        if (start == nullptr) return true;
        const Vec2 along = start->segment.b - start->segment.a;
        return std::abs(cross(along, end - start->segment.a)) >
               4 * touch_distance * (std::abs(along.x) + std::abs(along.y));
    }

    // Most curves are nowhere near the ray.
    void look_at_awkward(const Ray& ray, const Surface& surface) {
        const bool clear = surface.arc && std::abs(cross(ray.direction, surface.arc->centre - ray.origin)) >
                                              surface.arc->radius + 4 * touch_distance;
        if (clear || surface.front == Material::sensor) return;
        others = -1;
        distance = 0;  // The full rules will start afresh, so the walk may as well end.
    }
};

// A long trace outgrows the cache, and writing a leg would then wait for memory.
void prefetch_room(const std::vector<Leg>& legs) {
    constexpr std::size_t ahead = 6;
    if (legs.size() + ahead >= legs.capacity()) return;
    const char* room = reinterpret_cast<const char*>(legs.data() + legs.size() + ahead);
    __builtin_prefetch(room, 1);
    __builtin_prefetch(room + 64, 1);
}

template <class Sieve>
std::size_t cast_with(const Scene& scene, Ray ray, Color color, std::size_t most, Vec2 loop_start,
                      std::size_t& tests_left, std::vector<Leg>& legs) {
    const Bounds inside = scene.bounds().grown(-4 * touch_distance);
    const Surface* last = nullptr;
    for (std::size_t added = 0; added < most; ++added) {
        prefetch_room(legs);
        Sighting seen{last};
        const std::size_t tests = scene.sift<Sieve>(ray, last, seen.distance, [&](const Surface& surface) {
            if (&surface != seen.start && &surface != seen.nearest) seen.look_at(ray, surface);
        });
        if (tests > tests_left) return added;
        if (tests > tests_of_a_slow_leg) [[unlikely]]
            stop_if_asked();
        if (seen.nearest == nullptr || !inside.contains(seen.point)) {
            const Exit exit = exit_from(scene.bounds(), ray);
            if (exit.distance <= 4 * touch_distance || std::min(seen.blur, seen.others) <= exit.distance ||
                !inside.contains(ray.origin) || !seen.is_clear_of_start(exit.point))
                return added;
            tests_left -= tests;
            legs.push_back({ray.origin, exit.point, ray.direction, exit.normal, std::nullopt, std::nullopt,
                            Event::edge, color});
            return added + 1;
        }
        const Surface& surface = *seen.nearest;
        const Vec2 along = surface.segment.b - surface.segment.a;
        const bool faces = cross(along, ray.direction) > 0;
        const Material material = std::array{surface.back, surface.front}[static_cast<std::size_t>(faces)];
        if (seen.others <= seen.distance || material > Material::receiver ||
            !seen.is_clear_of_start(seen.point))
            return added;
        tests_left -= tests;
        const Vec2 onward{dot(ray.direction, surface.doubled), cross(ray.direction, surface.doubled)};
        const bool reflects = material == Material::mirror;
        const Vec2 normal =
            left_of(along / length(along)) * static_cast<double>(2 * static_cast<int>(faces) - 1);
        legs.push_back({ray.origin, seen.point, ray.direction, normal, onward, surface.object,
                        reflects ? Event::reflect : Event::absorb, color});
        if (!reflects) legs.back().onward.reset();
        if (!reflects || touches(seen.point, loop_start)) return added + 1;
        ray = {seen.point, onward};
        last = &surface;
    }
    return most;
}

#ifdef __x86_64__
template <class... Arguments>
[[gnu::target("avx2,fma"), gnu::flatten]] std::size_t cast_with_avx2(Arguments&... arguments) {
    return cast_with<Avx2Sieve>(arguments...);
}

template <class... Arguments>
[[gnu::target("avx512f,avx512vl,bmi2"), gnu::flatten]] std::size_t cast_with_avx512(Arguments&... arguments) {
    return cast_with<Avx512Sieve>(arguments...);
}
#endif

}  // namespace

std::size_t cast_plain_legs(const Scene& scene, const Ray& ray, Color color, std::size_t most,
                            Vec2 loop_start, std::size_t& tests_left, std::vector<Leg>& legs) {
    if (scene.indexing() == Indexing::none) return 0;
#ifdef __x86_64__
    if (scene.indexing() == Indexing::grid && Avx512Sieve::is_available())
        return cast_with_avx512(scene, ray, color, most, loop_start, tests_left, legs);
    if (scene.indexing() != Indexing::portable_grid && Avx2Sieve::is_available())
        return cast_with_avx2(scene, ray, color, most, loop_start, tests_left, legs);
#endif
    return cast_with<PortableSieve>(scene, ray, color, most, loop_start, tests_left, legs);
}

}  // namespace moonbeam
