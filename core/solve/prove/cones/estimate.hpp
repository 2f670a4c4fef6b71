#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/geometry/bounds.hpp"

namespace moonbeam {

/// A number that is known only within bounds, as a linear function of a few unknowns that each lie between
/// -1 and 1, give or take `error`. Estimates share their unknowns, so what cancels in truth cancels here too,
/// and halving the unknowns' ranges leaves a quarter of the error. Rounding is not allowed for.
struct Estimate {
    static constexpr std::size_t unknowns = 8;

    double centre = 0;
    double error = 0;
    std::array<double, unknowns> terms{};

    static Estimate between(Interval range) {
        return {(range.from + range.to) / 2, (range.to - range.from) / 2};
    }

    double radius() const {
        double sum = error;
        for (const double term : terms) sum += std::abs(term);
        return sum;
    }
    Interval range() const {
        const double half = radius();
        return {centre - half, centre + half};
    }
    Estimate widened(double more) const { return {centre, error + more, terms}; }

    /// For a number that is known to lie in `limits`. A plain range takes its place where that is much
    /// tighter.
    Estimate within(Interval limits) const {
        const auto [from, to] = range();
        const Interval both{std::clamp(from, limits.from, limits.to), std::clamp(to, limits.from, limits.to)};
        return to - from > 2 * (both.to - both.from) ? between(both) : *this;
    }

    /// Makes its error an unknown that nothing has used yet, so that later uses of it agree.
    Estimate with_error_as(std::size_t unknown) const {
        Estimate named{centre, 0, terms};
        named.terms[unknown] = error;
        return named;
    }
};

inline Estimate operator*(Estimate value, double factor) {
    value.centre *= factor;
    value.error *= std::abs(factor);
    for (double& term : value.terms) term *= factor;
    return value;
}

inline Estimate operator+(Estimate sum, const Estimate& more) {
    sum.centre += more.centre;
    sum.error += more.error;
    for (std::size_t i = 0; i < Estimate::unknowns; ++i) sum.terms[i] += more.terms[i];
    return sum;
}

inline Estimate operator-(const Estimate& a, const Estimate& b) {
    return a + b * -1;
}

inline Estimate operator*(const Estimate& a, const Estimate& b) {
    Estimate product{a.centre * b.centre,
                     std::abs(a.centre) * b.error + std::abs(b.centre) * a.error + a.radius() * b.radius()};
    for (std::size_t i = 0; i < Estimate::unknowns; ++i)
        product.terms[i] = a.centre * b.terms[i] + b.centre * a.terms[i];
    return product;
}

/// All of its range must be positive. The curve lies between its chord and the tangent parallel to that.
inline Estimate reciprocal_of(const Estimate& value) {
    const auto [from, to] = value.range();
    const double chord = 1 / from + 1 / to;
    return value * (-1 / (from * to)) + Estimate::between({std::min(chord, 2 / std::sqrt(from * to)), chord});
}

/// √(1 − x²), for as far as `sine` is between -1 and 1. It is bounded in the same way.
inline Estimate cosine_for(const Estimate& sine) {
    const auto cosine_at = [](double x) { return std::sqrt((1 - x) * (1 + x)); };
    const double from = std::clamp(sine.range().from, -1.0, 1.0);
    const double to = std::clamp(sine.range().to, -1.0, 1.0);
    const double ends = cosine_at(from) + cosine_at(to);
    if (ends == 0) return Estimate::between({0, from == to ? 0.0 : 1.0});
    const double slope = -(from + to) / ends;
    const double chord = cosine_at(from) - slope * from;
    // Near 1 the slope is so steep that rounding does count.
    const double rounding = 1e-15 * (1 + std::abs(slope));
    return sine * slope + Estimate::between({chord - rounding, std::sqrt(1 + slope * slope) + rounding});
}

struct PointEstimate {
    Estimate x;
    Estimate y;

    Vec2 centre() const { return {x.centre, y.centre}; }
    /// Turned by a right angle, from x towards y.
    PointEstimate across() const { return {y * -1, x}; }
    /// In a frame whose x runs along `axis`.
    PointEstimate turned_in(Vec2 axis) const { return {x * axis.x + y * axis.y, y * axis.x - x * axis.y}; }
};

inline PointEstimate operator+(const PointEstimate& a, const PointEstimate& b) {
    return {a.x + b.x, a.y + b.y};
}

inline PointEstimate operator-(const PointEstimate& a, const PointEstimate& b) {
    return {a.x - b.x, a.y - b.y};
}

template <class Factor>
PointEstimate operator*(const PointEstimate& point, const Factor& factor) {
    return {point.x * factor, point.y * factor};
}

inline Estimate dot(const PointEstimate& a, const PointEstimate& b) {
    return a.x * b.x + a.y * b.y;
}

inline Estimate cross(const PointEstimate& a, const PointEstimate& b) {
    return a.x * b.y - a.y * b.x;
}

}  // namespace moonbeam
