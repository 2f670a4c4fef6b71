#include "core/level/motion.hpp"

namespace moonbeam {

namespace {

/// The place `travelled` along the `count` points that `point_at` gives, or the last one.
Vec2 place_along(std::size_t count, const auto& point_at, double travelled) {
    for (std::size_t i = 1; i < count; ++i) {
        const double stretch = distance(point_at(i - 1), point_at(i));
        if (travelled < stretch) return lerp(point_at(i - 1), point_at(i), travelled / stretch);
        travelled -= stretch;
    }
    return point_at(count - 1);
}

}  // namespace

Vec2 point_along(std::span<const Vec2> points, double travelled) {
    return place_along(
        points.size(), [&](std::size_t i) { return points[i]; }, travelled);
}

Vec2 offset_after(const Motion& motion, double seconds) {
    // The path starts where the object stands, and a loop ends there too.
    const std::size_t count = motion.path.size() + (motion.repeat == Repeat::loop ? 2 : 1);
    const auto point_at = [&](std::size_t i) {
        return i == 0 || i > motion.path.size() ? Vec2{} : motion.path[i - 1];
    };
    double total = 0;
    for (std::size_t i = 1; i < count; ++i) total += distance(point_at(i - 1), point_at(i));
    if (total == 0) return {};

    const double travelled = motion.speed * seconds;
    switch (motion.repeat) {
        case Repeat::back_and_forth:
            return place_along(count, point_at, total - std::abs(std::fmod(travelled, 2 * total) - total));
        case Repeat::loop: return place_along(count, point_at, std::fmod(travelled, total));
        case Repeat::once: break;
    }
    return place_along(count, point_at, travelled);
}

}  // namespace moonbeam
