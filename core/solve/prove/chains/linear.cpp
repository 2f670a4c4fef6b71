#include "core/solve/prove/chains/linear.hpp"

#include "core/geometry/angle.hpp"
#include "core/solve/prove/chains/centring.hpp"
#include "core/system/per_thread.hpp"

namespace moonbeam::chains {

Linear Linear::unknown(std::size_t number) {
    Linear value;
    value.parts_[value.count_++] = {number, 1};
    return value;
}

Linear& Linear::add(const Linear& other, double factor) {
    constant += other.constant * factor;
    error += other.error * std::abs(factor);
    for (const Part& part : other.parts()) {
        std::size_t place = 0;
        while (place < count_ && parts_[place].unknown != part.unknown) ++place;
        if (place == count_) parts_.at(count_++) = {part.unknown, 0};
        parts_[place].factor += part.factor * factor;
    }
    return *this;
}

LooseDirection::LooseDirection(std::size_t unknown, Interval degrees) : middle_(direction_of(mid(degrees))) {
    const double half = extent(degrees) / 2;
    const Vec2 widest = direction_of(std::min(half, 180.0));
    cosine_ = {(1 + widest.x) / 2, (1 - widest.x) / 2};
    if (half == 0) return;
    // The chord meets the sine at the middle and at both ends, so it is off by at most x³ / (9√3).
    const double radians = half * degree;
    sine_ = (Linear::unknown(unknown) - mid(degrees)) * (direction_of(half).y / half);
    sine_.error = radians * radians * radians / (9 * std::numbers::sqrt3);
}

Linear LooseDirection::across(Vec2 way) const {
    return sine_ * -dot(middle_, way) + cosine_ * cross(middle_, way);
}

void LinearSystem::clear() {
    bounds_.clear();
    inequalities_.clear();
}

Interval LinearSystem::range_of(const Linear& value) const {
    double middle = value.constant;
    double spread = value.error;
    for (const auto& [unknown, factor] : value.parts()) {
        middle += factor * mid(bounds_[unknown]);
        spread += std::abs(factor) * extent(bounds_[unknown]) / 2;
    }
    return {middle - spread, middle + spread};
}

Linear LinearSystem::product(const Linear& a, const Linear& b) const {
    const Interval first = range_of(a);
    const Interval second = range_of(b);
    return a * mid(second) + b * mid(first) +
           Linear(-mid(first) * mid(second), extent(first) * extent(second) / 4);
}

void LinearSystem::require_positive(const Linear& value, double slack, std::size_t owner) {
    steps_ += value.parts().size();
    if (range_of(value).from + slack >= 0) return;
    inequalities_.push_back({value, owner});
    inequalities_.back().value.constant += value.error + slack;
}

void LinearSystem::require_zero(const Linear& value, double slack, std::size_t owner) {
    require_positive(value, slack, owner);
    require_positive(value * -1, slack, owner);
}

bool LinearSystem::tighten_by(const Linear& value) {
    steps_ += value.parts().size();
    double most = value.constant;
    for (const auto& [unknown, factor] : value.parts())
        most += factor * (factor > 0 ? bounds_[unknown].to : bounds_[unknown].from);
    if (most < 0) return false;
    for (const auto& [unknown, factor] : value.parts()) {
        Interval& bounds = bounds_[unknown];
        if (std::abs(factor) * extent(bounds) <= most) continue;
        if (factor > 0) {
            bounds.from = bounds.to - most / factor;
        } else {
            bounds.to = bounds.from - most / factor;
        }
    }
    return true;
}

bool LinearSystem::tighten() {
    const auto holds = [&](const Inequality& each) { return tighten_by(each.value); };
    return std::all_of(inequalities_.rbegin(), inequalities_.rend(), holds) &&
           std::ranges::all_of(inequalities_, holds);
}

bool LinearSystem::solve() {
    auto& centring = per_thread<Centring, struct KeptCentring>();
    centring.start(bounds_.size());
    for (const Inequality& each : inequalities_) {
        // Each unknown becomes one that runs from -1 to 1.
        Linear scaled = mid(range_of(each.value));
        for (const auto& [unknown, factor] : each.value.parts()) {
            if (const double weight = factor * extent(bounds_[unknown]) / 2; weight != 0)
                scaled = scaled + Linear::unknown(unknown) * weight;
        }
        centring.require_positive(scaled);
    }
    const bool may_hold = centring.run(steps_);
    values_.clear();
    for (std::size_t i = 0; i < bounds_.size(); ++i)
        values_.push_back(mid(bounds_[i]) + centring.value_of(i) * extent(bounds_[i]) / 2);
    return may_hold;
}

LinearSystem::Strain LinearSystem::worst_strain() const {
    constexpr double most_pressure = 100;
    const auto weight_of = [](const Strain& strain) {
        return strain.error * strain.pressure * strain.pressure;
    };
    Strain worst;
    for (const auto& [value, owner] : inequalities_) {
        if (value.error == 0) continue;
        double room = value.constant;
        for (const auto& [unknown, factor] : value.parts()) room += factor * values_[unknown];
        const Strain strain{owner, value.error, value.error / std::max(room, value.error / most_pressure)};
        if (weight_of(strain) > weight_of(worst)) worst = strain;
    }
    return worst;
}

}  // namespace moonbeam::chains
