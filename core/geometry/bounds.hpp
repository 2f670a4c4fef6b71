#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include "core/geometry/vec2.hpp"

namespace moonbeam {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// An axis-aligned rectangle, borders included. It starts empty.
struct Bounds {
    Vec2 min{infinity, infinity};
    Vec2 max{-infinity, -infinity};

    bool operator==(const Bounds&) const = default;

    constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
    constexpr Vec2 size() const { return max - min; }
    constexpr Vec2 centre() const { return (min + max) / 2; }
    /// Clockwise on screen, from `min`.
    constexpr std::array<Vec2, 4> corners() const { return {min, {max.x, min.y}, max, {min.x, max.y}}; }

    constexpr void add(const Bounds& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
    }
    constexpr void add(Vec2 point) { add(Bounds{point, point}); }

    constexpr Bounds grown(double margin) const {
        return {min - Vec2{margin, margin}, max + Vec2{margin, margin}};
    }
    constexpr Bounds clipped_to(const Bounds& other) const {
        return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y)},
                {std::min(max.x, other.max.x), std::min(max.y, other.max.y)}};
    }
    constexpr Vec2 nearest_to(Vec2 point) const {
        return {std::clamp(point.x, min.x, max.x), std::clamp(point.y, min.y, max.y)};
    }

    constexpr bool contains(Vec2 point) const {
        return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
    }
    constexpr bool contains(const Bounds& other) const { return contains(other.min) && contains(other.max); }
    constexpr bool overlaps(const Bounds& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
};

constexpr Bounds bounds_of(Vec2 a, Vec2 b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

constexpr Bounds bounds_of(std::span<const Vec2> points) {
    Bounds bounds;
    for (const Vec2 point : points) bounds.add(point);
    return bounds;
}

constexpr Bounds box_about(Vec2 centre, Vec2 half_size) {
    return {centre - half_size, centre + half_size};
}
constexpr Bounds square_about(Vec2 centre, double half_side) {
    return box_about(centre, {half_side, half_side});
}

/// A range of parameters along a line.
struct Interval {
    double from = 0;
    double to = 0;

    constexpr bool empty() const { return from > to; }
};

/// The part of `range` for which `origin + t * step` lies in `bounds`.
constexpr Interval clip_line(Vec2 origin, Vec2 step, Interval range, const Bounds& bounds) {
    const auto clip_axis = [&range](double start, double rate, double low, double high) {
        if (rate == 0) {
            if (start < low || start > high) range = {1, 0};
            return;
        }
        const double first = (low - start) / rate;
        const double second = (high - start) / rate;
        range = {std::max(range.from, std::min(first, second)), std::min(range.to, std::max(first, second))};
    };
    clip_axis(origin.x, step.x, bounds.min.x, bounds.max.x);
    clip_axis(origin.y, step.y, bounds.min.y, bounds.max.y);
    return range;
}

}  // namespace moonbeam
