#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

namespace moonbeam {

/// Things this close to each other touch.
inline constexpr double touch_distance = 1e-6;

/// A point or a direction. x runs right and y runs down.
struct Vec2 {
    double x = 0;
    double y = 0;

    auto operator<=>(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator-(Vec2 v) {
    return {-v.x, -v.y};
}
constexpr Vec2 operator*(Vec2 v, double factor) {
    return {v.x * factor, v.y * factor};
}
constexpr Vec2 operator/(Vec2 v, double divisor) {
    return {v.x / divisor, v.y / divisor};
}

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` points clockwise of `a`, as seen on screen.
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// `v` turned a quarter to the left, as seen on screen.
constexpr Vec2 left_of(Vec2 v) {
    return {v.y, -v.x};
}

constexpr Vec2 lerp(Vec2 from, Vec2 to, double fraction) {
    return from + (to - from) * fraction;
}

// sqrt is correctly rounded everywhere; hypot is not.
inline double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}
inline double distance(Vec2 a, Vec2 b) {
    return length(b - a);
}

inline bool is_finite(Vec2 v) {
    return std::isfinite(v.x) && std::isfinite(v.y);
}

/// The zero vector stays zero.
inline Vec2 normalized(Vec2 v) {
    const double size = length(v);
    return size > 0 ? v / size : Vec2{};
}

constexpr bool touches(Vec2 a, Vec2 b) {
    return dot(b - a, b - a) <= touch_distance * touch_distance;
}

/// A half-line. `direction` has length 1.
struct Ray {
    Vec2 origin;
    Vec2 direction;

    constexpr Vec2 at(double distance) const { return origin + direction * distance; }
};

}  // namespace moonbeam
