#include "core/geometry/angle.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace moonbeam {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

// Taylor series in nested form. Within 45 degrees the first dropped term is below 1e-19.
Vec2 direction_near_zero(double degrees) {
    if (degrees == 0) return {1, degrees};
    if (std::abs(degrees) == 45)
        return {std::numbers::sqrt2 / 2, std::copysign(std::numbers::sqrt2 / 2, degrees)};
    static constexpr auto inverse_factorial = [] {
        std::array<double, 19> table{1};
        double factorial = 1;
        for (std::size_t n = 1; n < table.size(); ++n) table[n] = 1 / (factorial *= static_cast<double>(n));
        return table;
    }();
    const double x = degrees * radians_per_degree;
    double sine = 0;
    double cosine = inverse_factorial[18];
    for (std::size_t power = 18; power > 0; power -= 2) {
        sine = inverse_factorial[power - 1] - sine * (x * x);
        cosine = inverse_factorial[power - 2] - cosine * (x * x);
    }
    return {cosine, sine * x};
}

// For a slope in [0, 1]. Slopes above tan 15 degrees are first turned back by 30, so the series is short.
double degrees_of_slope(double slope) {
    if (slope == 1) return 45;
    const bool steep = slope > 2 - std::numbers::sqrt3;
    const double x = steep ? (slope * std::numbers::sqrt3 - 1) / (slope + std::numbers::sqrt3) : slope;
    static constexpr auto inverse_odd = [] {
        std::array<double, 16> table{};
        for (std::size_t i = 0; i < table.size(); ++i) table[i] = 1 / static_cast<double>(31 - 2 * i);
        return table;
    }();
    double sum = 0;
    for (const double coefficient : inverse_odd) sum = coefficient - sum * x * x;
    return (steep ? 30 : 0) + sum * x / radians_per_degree;
}

}  // namespace

double within_a_turn(double degrees) {
    // Both shortcuts are exact, and std::fmod is slow.
    if (std::abs(degrees) < 360) return degrees;
    return degrees >= 360 && degrees < 720 ? degrees - 360 : std::fmod(degrees, 360);
}

double wrap_degrees(double degrees) {
    double wrapped = within_a_turn(degrees);
    if (wrapped < 0) wrapped += 360;
    // A tiny negative angle rounds up to 360; adding 0 turns -0 into 0.
    return wrapped >= 360 ? 0 : wrapped + 0.0;
}

double turn_between(double from, double to) {
    const double turn = wrap_degrees(wrap_degrees(to) - wrap_degrees(from));
    return turn > 180 ? turn - 360 : turn;
}

Vec2 direction_of(double degrees) {
    const double within_turn = within_a_turn(degrees);
    const int quarters = static_cast<int>(within_turn / 90 + (within_turn < 0 ? -0.5 : 0.5));
    const Vec2 v = direction_near_zero(within_turn - 90 * quarters);
    switch ((quarters + 4) % 4) {
        case 0: return {v.x, v.y + 0.0};
        case 1: return {0.0 - v.y, v.x};
        case 2: return {-v.x, 0.0 - v.y};
        default: return {v.y + 0.0, -v.x};
    }
}

double heading_of(Vec2 v) {
    const double across = std::abs(v.x);
    const double down = std::abs(v.y);
    if (across == 0 && down == 0) return 0;
    double degrees = degrees_of_slope(std::min(across, down) / std::max(across, down));
    if (down > across) degrees = 90 - degrees;
    if (v.x < 0) degrees = 180 - degrees;
    return wrap_degrees(v.y < 0 ? -degrees : degrees);
}

}  // namespace moonbeam
