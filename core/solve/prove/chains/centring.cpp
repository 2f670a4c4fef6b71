#include "core/solve/prove/chains/centring.hpp"

#include <numeric>

namespace moonbeam::chains {

void Centring::start(std::size_t unknowns) {
    limits_.clear();
    is_plainly_refuted_ = false;
    point_.assign(unknowns + 1, 0);
    first_columns_.resize(unknowns + 1);
    std::iota(first_columns_.begin(), first_columns_.end(), 0);
    first_columns_.back() = 0;
}

void Centring::require_positive(const Linear& value) {
    double size = 0;
    std::size_t first = point_.size();
    for (const auto& [unknown, factor] : value.parts()) {
        size += std::abs(factor);
        first = std::min(first, unknown);
    }
    is_plainly_refuted_ = is_plainly_refuted_ || value.constant < -size;
    if (value.constant >= size || is_plainly_refuted_) return;
    limits_.push_back(value * (1 / size));
    for (const Linear::Part& part : value.parts())
        first_columns_[part.unknown] = std::min(first_columns_[part.unknown], first);
}

bool Centring::is_refuted() {
    constexpr double rounding = 1e-10;
    step_.assign(point_.size(), 0);
    double most = 0;
    for (std::size_t i = 0; i < limits_.size(); ++i) {
        const double weight = springs_[i].force;
        most += std::max(0.0, weight) * (limits_[i].constant + rounding);
        for (const auto& [unknown, factor] : limits_[i].parts())
            step_[unknown] += std::max(0.0, weight) * factor;
    }
    for (const double factor : step_) most += std::abs(factor);
    return most < 0;
}

void Centring::set_up_step(double aim) {
    const std::size_t margin = point_.size() - 1;
    matrix_.resize(point_.size() * point_.size());
    for (std::size_t row = 0; row <= margin; ++row)
        std::fill_n(&entry(row, first_columns_[row]), row + 1 - first_columns_[row], 0);
    step_.assign(point_.size(), 0);
    step_[margin] = 1;
    for (std::size_t i = 0; i < limits_.size(); ++i) {
        const double nearness = 1 / springs_[i].room;
        const double stiffness = springs_[i].force * nearness;
        step_[margin] -= aim * nearness;
        entry(margin, margin) += stiffness;
        for (const auto& [unknown, factor] : limits_[i].parts()) {
            step_[unknown] += aim * nearness * factor;
            entry(margin, unknown) -= stiffness * factor;
            for (const Linear::Part& other : limits_[i].parts()) {
                if (other.unknown <= unknown)
                    entry(unknown, other.unknown) += stiffness * factor * other.factor;
            }
        }
    }
    for (std::size_t unknown = 0; unknown < margin; ++unknown) {
        const Spring& low = springs_[limits_.size() + 2 * unknown];
        const Spring& high = springs_[limits_.size() + 2 * unknown + 1];
        step_[unknown] += aim / low.room - aim / high.room;
        entry(unknown, unknown) += low.force / low.room + high.force / high.room;
    }
}

// By Cholesky's method. The diagonal ends up as its reciprocals.
std::size_t Centring::solve_for_step() {
    constexpr double least_share_of_pivot = 1e-15;
    std::size_t steps = 0;
    for (std::size_t row = 0; row < point_.size(); ++row) {
        double* const own = &entry(row, 0);
        double pivot = own[row];
        for (std::size_t column = first_columns_[row]; column < row; ++column) {
            const double* const other = &entry(column, 0);
            const std::size_t first = std::max(first_columns_[row], first_columns_[column]);
            double rest = own[column];
            for (std::size_t i = first; i < column; ++i) rest -= own[i] * other[i];
            own[column] = rest * other[column];
            pivot -= own[column] * own[column];
            step_[row] -= own[column] * step_[column];
            steps += 2 + column - first;
        }
        // Where rounding has left nothing of a pivot, its unknown stays put for this step.
        own[row] = pivot > least_share_of_pivot * own[row] ? 1 / std::sqrt(pivot) : 0;
        step_[row] *= own[row];
    }
    for (std::size_t row = point_.size(); row-- > 0;) {
        step_[row] *= entry(row, row);
        for (std::size_t column = first_columns_[row]; column < row; ++column)
            step_[column] -= entry(row, column) * step_[row];
    }
    return steps;
}

double Centring::take_step(double aim) {
    constexpr double share_of_the_way = 0.95;
    for (std::size_t i = 0; i < limits_.size(); ++i) {
        springs_[i].room_step = -step_.back();
        for (const auto& [unknown, factor] : limits_[i].parts())
            springs_[i].room_step += factor * step_[unknown];
    }
    for (std::size_t unknown = 0; unknown + 1 < point_.size(); ++unknown) {
        springs_[limits_.size() + 2 * unknown].room_step = step_[unknown];
        springs_[limits_.size() + 2 * unknown + 1].room_step = -step_[unknown];
    }
    double room_share = 1 / share_of_the_way;
    double force_share = room_share;
    for (Spring& spring : springs_) {
        spring.force_step = (aim - spring.force * spring.room_step) / spring.room - spring.force;
        if (spring.room + room_share * spring.room_step < 0) room_share = -spring.room / spring.room_step;
        if (spring.force + force_share * spring.force_step < 0)
            force_share = -spring.force / spring.force_step;
    }
    room_share *= share_of_the_way;
    force_share *= share_of_the_way;
    for (Spring& spring : springs_) {
        spring.room += room_share * spring.room_step;
        spring.force += force_share * spring.force_step;
    }
    for (std::size_t i = 0; i < point_.size(); ++i) point_[i] += room_share * step_[i];
    return std::min(room_share, force_share);
}

bool Centring::run(std::size_t& steps) {
    constexpr int most_rounds = 40;
    // An equation is two limits with next to no room between them, so the margin cannot rise above nothing.
    constexpr double enough_margin = -1e-5;
    constexpr double least_slowing = 0.1;
    if (is_plainly_refuted_ || limits_.empty()) return !is_plainly_refuted_;
    double& margin = point_.back();
    for (const Linear& limit : limits_) margin = std::min(margin, limit.constant);
    margin -= 0.5;
    const double first_aim = 1 / static_cast<double>(limits_.size());
    springs_.assign(limits_.size() + 2 * (point_.size() - 1), {1, first_aim});
    for (std::size_t i = 0; i < limits_.size(); ++i)
        springs_[i] = {limits_[i].constant - margin, first_aim / (limits_[i].constant - margin)};
    double share = 1;
    for (int round = 0; round < most_rounds && margin < enough_margin; ++round) {
        double gap = 0;
        for (const Spring& spring : springs_) gap += spring.room * spring.force;
        const double aim =
            std::max(least_slowing, (1 - share) * (1 - share)) * gap / static_cast<double>(springs_.size());
        set_up_step(aim);
        steps += solve_for_step() / 8 + 2 * springs_.size();
        if (!std::ranges::all_of(step_, [](double part) { return std::isfinite(part); })) break;
        share = take_step(aim);
        if (is_refuted()) return false;
    }
    return true;
}

}  // namespace moonbeam::chains
