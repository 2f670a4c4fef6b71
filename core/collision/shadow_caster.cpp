#include "core/collision/shadow_caster.hpp"

#include "core/system/supervision.hpp"

namespace moonbeam {

void ShadowCaster::prepare_to_walk() {
    constexpr double roundings = 64;
    stop_if_asked();
    const auto size_of = [](Vec2 v) { return std::abs(v.x) + std::abs(v.y); };
    double largest = 0;
    for (const Vec2 point : shape_.points) largest = std::max(largest, size_of(point));
    rounding_ =
        roundings * std::numeric_limits<double>::epsilon() * (largest + size_of(shape_.offset - origin_));
}

Interval ShadowCaster::walk_to(Vec2 axis) {
    return {climb(lowest_, axis, -1) - shape_.radius, climb(highest_, axis, 1) + shape_.radius};
}

// Round a convex shape the height rises once and falls once. Rounding can make false peaks, so each way is
// followed until it has fallen by more than rounding explains.
double ShadowCaster::climb(std::size_t& corner, Vec2 axis, double sign) const {
    const std::size_t count = shape_.points.size();
    const Vec2 shift = shape_.offset - origin_;
    const auto height_of = [&](std::size_t i) { return sign * dot(shape_.points[i] + shift, axis); };
    const std::size_t start = corner;
    double best = height_of(start);
    for (const std::size_t stride : {std::size_t{1}, count - 1}) {
        std::size_t next = start;
        for (std::size_t steps = 1; steps < count; ++steps) {
            next += stride;
            if (next >= count) next -= count;
            const double height = height_of(next);
            if (height < best - rounding_) break;
            if (height > best) {
                best = height;
                corner = next;
            }
        }
    }
    return sign * best;
}

}  // namespace moonbeam
