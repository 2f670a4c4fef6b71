#include "core/level/motion.hpp"

namespace moonbeam {

Vec2 point_along(std::span<const Vec2> points, double travelled) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double stretch = distance(points[i - 1], points[i]);
        if (travelled < stretch) return lerp(points[i - 1], points[i], travelled / stretch);
        travelled -= stretch;
    }
    return points.back();
}

Vec2 offset_after(const Motion& motion, double seconds) {
    std::vector<Vec2> points{{}};
    points.insert(points.end(), motion.path.begin(), motion.path.end());
    if (motion.repeat == Repeat::loop) points.emplace_back();
    double total = 0;
    for (std::size_t i = 1; i < points.size(); ++i) total += distance(points[i - 1], points[i]);
    if (total == 0) return {};

    const double travelled = motion.speed * seconds;
    switch (motion.repeat) {
        case Repeat::back_and_forth:
            return point_along(points, total - std::abs(std::fmod(travelled, 2 * total) - total));
        case Repeat::loop: return point_along(points, std::fmod(travelled, total));
        case Repeat::once: break;
    }
    return point_along(points, travelled);
}

}  // namespace moonbeam
