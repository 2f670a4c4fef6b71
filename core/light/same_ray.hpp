#pragma once

#include "core/light/scene.hpp"

namespace moonbeam {

/// Whether the tracer takes a beam on one to repeat the other.
inline bool same_ray(const Ray& a, const Ray& b) {
    constexpr double same_direction = 1e-9;
    return touches(a.origin, b.origin) && distance(a.direction, b.direction) <= same_direction;
}

/// Rays that are the same have keys within `same_ray_keys`; others seldom do.
inline double ray_key(const Ray& ray) {
    return dot(ray.origin, {1, 0.6180339887}) + dot(ray.direction, {7.3, 3.1});
}
inline constexpr double same_ray_keys = 2 * touch_distance;

}  // namespace moonbeam
