
#include "core/light/cast.hpp"
#include "core/light/rules.hpp"

namespace moonbeam {
namespace {

// Nothing that is further apart than this has any effect on each other under the full rules.
constexpr double clearance = 4 * touch_distance;

// Where the ray crosses the nearest surface, if it does so well away from its ends and before any other.
[[gnu::always_inline]] inline std::optional<Vec2> plain_hit(const Ray& ray, const Sighting& seen) {
    // A first distance of 0 is that of a curve, or of what the ray may start on.
    if (seen.nearest == nullptr || seen.first == 0) return std::nullopt;
    const Segment& segment = seen.nearest->segment;
    const double off_a = cross(ray.direction, segment.a - ray.origin);
    const double off_b = cross(ray.direction, segment.b - ray.origin);
    if (std::min(off_a, off_b) >= -clearance || std::max(off_a, off_b) <= clearance) return std::nullopt;
    const Vec2 point = crossing_of(ray, segment, off_a, off_b);
    if (dot(point - ray.origin, ray.direction) >= seen.second) return std::nullopt;
    return point;
}

bool is_clear_of(const Surface* start, Vec2 end) {
    if (start == nullptr) return true;
    const Vec2 along = start->segment.b - start->segment.a;
    return std::abs(cross(along, end - start->segment.a)) >
           clearance * (std::abs(along.x) + std::abs(along.y));
}

// The caller fills it in. A whole leg would be put together on the stack, and copying it from there stalls;
// an empty `emplace_back` clears it with an instruction that is slow to start.
Leg& add_blank(std::vector<Leg>& legs) {
    static constexpr Leg blank;
    return legs.emplace_back(blank);
}

bool leaves_the_level(const Scene& scene, const Ray& ray, Color color, const Sighting& seen,
                      const Surface* start, std::vector<Leg>& legs) {
    const Exit exit = exit_from(scene.bounds(), ray);
    if (exit.distance <= clearance || seen.first <= exit.distance ||
        !scene.bounds().grown(-clearance).contains(ray.origin) || !is_clear_of(start, exit.point))
        return false;
    Leg& leg = add_blank(legs);
    leg.from = ray.origin;
    leg.to = exit.point;
    leg.direction = ray.direction;
    leg.normal = exit.normal;
    leg.color = color;
    return true;
}

// A long trace outgrows the cache, and writing a leg would then wait for memory.
void prefetch_room(const std::vector<Leg>& legs) {
    constexpr std::size_t ahead = 6;
    if (legs.size() + ahead >= legs.capacity()) return;
    const char* room = reinterpret_cast<const char*>(legs.data() + legs.size() + ahead);
    __builtin_prefetch(room, 1);
    __builtin_prefetch(room + 64, 1);
}

template <class Lanes>
[[gnu::always_inline]] inline std::size_t cast_with(const Scene& scene, Ray ray, Color color,
                                                    std::size_t most, Vec2 loop_start, const Surface*& last,
                                                    std::vector<Leg>& legs) {
    const Bounds inside = scene.bounds().grown(-clearance);
    for (std::size_t added = 0; added < most; ++added) {
        prefetch_room(legs);
        const Sighting seen = scene.sight<Lanes>(ray, last);
        const std::optional<Vec2> point = plain_hit(ray, seen);
        if (!point || !inside.contains(*point))
            return leaves_the_level(scene, ray, color, seen, last, legs) ? added + 1 : added;
        const Surface& surface = *seen.nearest;
        if (!is_clear_of(last, *point) || !scene.is_current(surface)) return added;
        const Vec2 along = surface.segment.b - surface.segment.a;
        const bool faces = cross(along, ray.direction) > 0;
        const Material material = std::array{surface.back, surface.front}[static_cast<std::size_t>(faces)];
        const Vec2 onward{dot(ray.direction, surface.doubled), cross(ray.direction, surface.doubled)};
        const Vec2 normal =
            left_of(along / length(along)) * static_cast<double>(2 * static_cast<int>(faces) - 1);
        Leg& leg = add_blank(legs);
        leg.from = ray.origin;
        leg.to = *point;
        leg.direction = ray.direction;
        leg.normal = normal;
        leg.onward.emplace(onward);
        leg.object.emplace(surface.object);
        leg.event = Event::reflect;
        leg.color = color;
        last = &surface;
        if (material != Material::mirror) {
            leg.event = effect_of(scene.objects(), surface.object, material, color).event;
            leg.onward.emplace(ray.direction);
            if (leg.event == Event::absorb) leg.onward.reset();
            return added + 1;
        }
        if (touches(*point, loop_start)) return added + 1;
        ray = {*point, onward};
    }
    return most;
}

#ifdef __x86_64__
template <class... Arguments>
[[gnu::target("avx2,fma,bmi,bmi2"), gnu::flatten]] std::size_t cast_with_avx2(Arguments&... arguments) {
    return cast_with<EightLanes>(arguments...);
}
#endif

}  // namespace

std::size_t cast_plain_legs(const Scene& scene, const Ray& ray, Color color, std::size_t most,
                            Vec2 loop_start, const Surface*& last, std::vector<Leg>& legs) {
    if (scene.indexing() == Indexing::none) return 0;
#ifdef __x86_64__
    if (scene.indexing() != Indexing::portable_grid && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
        return cast_with_avx2(scene, ray, color, most, loop_start, last, legs);
#endif
    return cast_with<FourLanes>(scene, ray, color, most, loop_start, last, legs);
}

}  // namespace moonbeam
