#pragma once

#include <numbers>
#include <utility>
#include <vector>

#include "core/geometry/bounds.hpp"

// Inequalities that are nearly linear, between unknowns that have bounds.
namespace moonbeam::chains {

inline constexpr double degree = std::numbers::pi / 180;

constexpr double mid(Interval values) {
    return (values.from + values.to) / 2;
}
constexpr double extent(Interval values) {
    return values.to - values.from;
}
constexpr Interval padded(Interval values, double margin) {
    return {values.from - margin, values.to + margin};
}
constexpr Interval shifted(Interval values, double shift) {
    return {values.from + shift, values.to + shift};
}
constexpr Interval common(Interval a, Interval b) {
    return {std::max(a.from, b.from), std::min(a.to, b.to)};
}
constexpr Interval joined(Interval a, Interval b) {
    return {std::min(a.from, b.from), std::max(a.to, b.to)};
}

/// A quantity that is within `error` of a constant plus multiples of a few unknowns.
class Linear {
public:
    struct Part {
        std::size_t unknown = 0;
        double factor = 0;
    };

    Linear(double value = 0, double most_off = 0) : constant(value), error(most_off) {}
    static Linear unknown(std::size_t number);

    std::span<const Part> parts() const { return {parts_.data(), count_}; }

    friend Linear operator+(Linear sum, const Linear& more) { return sum.add(more, 1); }
    friend Linear operator-(Linear sum, const Linear& less) { return sum.add(less, -1); }
    friend Linear operator*(const Linear& value, double factor) { return Linear().add(value, factor); }

    double constant;
    double error;

private:
    Linear& add(const Linear& other, double factor);

    /// The most that one leg of light needs: its heading, and a moment and a place at each end.
    std::array<Part, 5> parts_;
    std::size_t count_ = 0;
};

/// The direction of a heading that is an unknown.
class LooseDirection {
public:
    LooseDirection(std::size_t unknown, Interval degrees);

    /// `cross(direction, way)`.
    Linear across(Vec2 way) const;

private:
    Vec2 middle_;
    Linear cosine_;  ///< Of its turn from the middle.
    Linear sine_;
};

/// Where it says that there is no solution, there is none for any errors of the quantities.
class LinearSystem {
public:
    /// How much the solution owes to the error of one inequality.
    struct Strain {
        std::size_t owner = 0;
        double error = 0;
        double pressure = 0;  ///< 1 if it would just hold without the error, and more if it would not.
    };

    void clear();
    void add_unknown(Interval bounds) { bounds_.push_back(bounds); }
    Interval bounds_of(std::size_t unknown) const { return bounds_[unknown]; }
    Interval range_of(const Linear& value) const;
    Linear product(const Linear& a, const Linear& b) const;

    /// `slack` must cover the rounding.
    void require_positive(const Linear& value, double slack, std::size_t owner);
    void require_zero(const Linear& value, double slack, std::size_t owner);

    /// Narrows the bounds by one inequality at a time. False if there is no solution.
    bool tighten();
    /// Looks at all of them together. False if there is no solution. Otherwise `value_of` gives something
    /// near the middle of the solutions, which is only a guess.
    bool solve();
    double value_of(std::size_t unknown) const { return values_[unknown]; }
    /// The inequality whose error is most worth reducing.
    Strain worst_strain() const;

    /// How many parts of inequalities it has gone through.
    std::size_t take_steps() { return std::exchange(steps_, 0); }

private:
    struct Inequality {
        Linear value;  ///< Its constant includes its error and its slack.
        std::size_t owner = 0;
    };

    bool tighten_by(const Linear& value);

    std::vector<Interval> bounds_;
    std::vector<Inequality> inequalities_;
    std::vector<double> values_;
    std::size_t steps_ = 0;
};

}  // namespace moonbeam::chains
