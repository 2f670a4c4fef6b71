#pragma once

#include <cstdint>

#include "core/geometry/angle.hpp"
#include "core/geometry/bounds.hpp"

namespace moonbeam {

/// Scrambles a number (SplitMix64's finaliser).
constexpr std::uint64_t mixed(std::uint64_t word) {
    word += 0x9E3779B97F4A7C15U;
    word = (word ^ word >> 30U) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27U) * 0x94D049BB133111EBU;
    return word ^ word >> 31U;
}
constexpr std::uint64_t mixed(std::uint64_t first, std::uint64_t second) {
    return mixed(mixed(first) + second);
}

/// Random numbers that are the same on every platform. Roll once in an expression: C++ leaves the order of
/// two open.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(mixed(seed)) {}

    std::uint64_t word() { return mixed(state_++); }
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(word() % count); }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(word() >> 11U) * 0x1p-53;
    }
    double between(Interval range) { return between(range.from, range.to); }
    /// Low values are the likelier.
    double mostly_low(Interval range) {
        const double skew = between(0, 1);
        return range.from + (range.to - range.from) * skew * skew;
    }
    bool chance(double share) { return between(0, 1) < share; }
    Vec2 within(const Bounds& area) {
        return {between(area.min.x, area.max.x), between(area.min.y, area.max.y)};
    }
    Vec2 offset(double most) {
        const Vec2 way = direction_of(between(0, 360));
        return way * between(0, most);
    }
    template <class Items>
    const auto& pick(const Items& items) {
        return items[below(items.size())];
    }

private:
    std::uint64_t state_;
};

}  // namespace moonbeam
