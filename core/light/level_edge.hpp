#pragma once

#include "core/geometry/bounds.hpp"

namespace moonbeam {

/// Where a ray leaves the level.
struct Exit {
    double distance = infinity;
    Vec2 point;
    Vec2 normal;
};

inline Exit exit_from(const Bounds& level, const Ray& ray) {
    Exit exit;
    const auto try_axis = [&](double Vec2::*axis) {
        const double rate = ray.direction.*axis;
        const double border = rate > 0 ? level.max.*axis : level.min.*axis;
        const double gap = border - ray.origin.*axis;
        const double drift = std::abs(rate) * (level.size().x + level.size().y);
        if (rate == 0 || std::abs(gap) + drift <= touch_distance) return;  // It runs along this edge.
        const double distance = std::max(0.0, gap / rate);
        if (distance >= exit.distance) return;
        exit = {distance, level.nearest_to(ray.at(distance)), {}};
        exit.point.*axis = border;
        exit.normal.*axis = rate > 0 ? -1 : 1;
    };
    try_axis(&Vec2::x);
    try_axis(&Vec2::y);
    return exit.distance == infinity ? Exit{0, level.nearest_to(ray.origin), -ray.direction} : exit;
}

}  // namespace moonbeam
