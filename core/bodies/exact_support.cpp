#include "core/bodies/rest.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// In multiplications.
constexpr double most_support_work = 2e8;
constexpr double work_per_rest = 200;
constexpr int most_newton_steps = 100;
constexpr int most_support_rounds = 8;
// Sequential impulses settle a pile of this many like masses too, and at far less cost.
constexpr std::size_t least_heap = 100;
// Times the island's mass. A round leaves about the inverse of this of its error.
constexpr double rest_stiffness = 1e3;
// Of the island's mass. Anything lighter would be lost in rounding beside the stiffness.
constexpr double least_mass_share = 1e-9;
// Of the island's greatest speed.
constexpr double support_tolerance = 1e-8;

/// Bodies that are joined by rests, as indices.
struct Island {
    std::vector<std::uint32_t> bodies;
    std::vector<std::size_t> rests;
};

std::map<std::uint32_t, Island> find_islands(std::size_t body_count, std::span<const Rest> rests) {
    std::vector<std::uint32_t> leaders(body_count);
    std::iota(leaders.begin(), leaders.end(), 0U);
    const auto leader_of = [&](std::uint32_t body) {
        while (leaders[body] != body) body = leaders[body] = leaders[leaders[body]];
        return body;
    };
    for (const Rest& rest : rests) {
        const std::uint32_t leader = leader_of(rest.first);
        leaders[leader_of(rest.second)] = leader;
    }
    std::map<std::uint32_t, Island> islands;
    for (std::size_t i = 0; i < rests.size(); ++i) islands[leader_of(rests[i].first)].rests.push_back(i);
    for (std::uint32_t body = 0; body < body_count; ++body) {
        if (const auto found = islands.find(leader_of(body)); found != islands.end())
            found->second.bodies.push_back(body);
    }
    return islands;
}

bool is_lopsided(const Island& island, std::span<const Body> bodies) {
    const auto mass_of = [&](std::uint32_t i) { return bodies[i].mass; };
    const std::uint32_t lightest = std::ranges::min(island.bodies, {}, mass_of);
    const std::uint32_t heaviest = std::ranges::max(island.bodies, {}, mass_of);
    return mass_of(heaviest) > lopsided_ratio * mass_of(lightest);
}

// Neighbours then have near numbers, which keeps the matrix narrow.
void sort_lengthwise(std::vector<std::uint32_t>& members, std::span<const Body> bodies) {
    const auto middle = [&](std::uint32_t i) { return bodies[i].bounds_at(bodies[i].position).centre(); };
    Bounds area;
    for (const std::uint32_t member : members) area.add(middle(member));
    const Vec2 axis = area.size().x > area.size().y ? Vec2{1, 0} : Vec2{0, 1};
    std::ranges::stable_sort(members, {}, [&](std::uint32_t i) { return dot(middle(i), axis); });
}

/// A symmetric, positive definite matrix. Each row is kept from its first entry to the diagonal, so solving
/// is quick when the entries lie near the diagonal.
class SkylineMatrix {
public:
    explicit SkylineMatrix(std::vector<std::size_t> first_columns)
        : first_columns_(std::move(first_columns)) {
        std::size_t count = 0;
        for (std::size_t row = 0; row < first_columns_.size(); ++row) {
            count += row - first_columns_[row] + 1;
            diagonals_.push_back(count - 1);
        }
        entries_.resize(count);
    }

    /// About how many multiplications `solve` takes for such a matrix.
    static double work_to_solve(std::span<const std::size_t> first_columns) {
        double work = 0;
        for (std::size_t row = 0; row < first_columns.size(); ++row) {
            const auto width = static_cast<double>(row - first_columns[row] + 1);
            work += width * width / 2 + 2 * width;
        }
        return work;
    }

    /// `column` is from the row's first column to `row`.
    double& at(std::size_t row, std::size_t column) { return entries_[diagonals_[row] - (row - column)]; }
    /// Replaces `values` with the vector that the matrix maps to them, by Cholesky's method, which uses the
    /// matrix up. False if rounding has left it singular.
    bool solve(std::span<double> values) {
        for (std::size_t row = 0; row < values.size(); ++row) {
            for (std::size_t column = first_columns_[row]; column <= row; ++column) {
                double left = at(row, column);
                for (std::size_t k = std::max(first_columns_[row], first_columns_[column]); k < column; ++k)
                    left -= at(row, k) * at(column, k);
                if (column == row && left <= 0) return false;
                at(row, column) = column == row ? std::sqrt(left) : left / at(column, column);
            }
            for (std::size_t k = first_columns_[row]; k < row; ++k) values[row] -= at(row, k) * values[k];
            values[row] /= at(row, row);
        }
        for (std::size_t row = values.size(); row-- > 0;) {
            values[row] /= at(row, row);
            for (std::size_t k = first_columns_[row]; k < row; ++k) values[k] -= at(row, k) * values[row];
        }
        return true;
    }

private:
    std::vector<std::size_t> first_columns_;
    std::vector<std::size_t> diagonals_;
    std::vector<double> entries_;
};

/// The augmented Lagrangian method. Each rest pushes with its impulse plus a stiff spring; Newton's method
/// finds the velocities at which all pushes balance; the pushes become the impulses, and the round repeats.
class IslandSolver {
public:
    /// The rests name the bodies by their places in the three lists.
    IslandSolver(std::vector<double> masses, std::vector<Vec2> unsupported, std::vector<Vec2> velocities,
                 std::vector<Rest> rests)
        : masses_(std::move(masses)),
          unsupported_(std::move(unsupported)),
          velocities_(std::move(velocities)),
          rests_(std::move(rests)) {
        const double total = std::accumulate(masses_.begin(), masses_.end(), 0.0);
        for (double& mass : masses_) mass = std::max(mass, least_mass_share * total);
        stiffness_ = rest_stiffness * total;
        double fastest = touch_distance;
        for (const Vec2 velocity : unsupported_) fastest = std::max(fastest, length(velocity));
        for (const Rest& rest : rests_) fastest = std::max(fastest, rest.least_speed);
        tolerance_ = support_tolerance * fastest;
    }

    bool solve(double& work_left) {
        for (int round = 0; round < most_support_rounds && !is_solved(); ++round) {
            if (!balance(work_left)) return false;
            for (Rest& rest : rests_) rest.impulse = std::max(0.0, push_of(rest));
        }
        return is_solved();
    }
    Vec2 velocity(std::size_t body) const { return velocities_[body]; }
    double impulse(std::size_t rest) const { return rests_[rest].impulse; }

private:
    static double speed_of(const Rest& rest, std::span<const Vec2> velocities) {
        return rest.speed(velocities[rest.first], velocities[rest.second]);
    }
    /// Negative where the rest is slack.
    double push_of(const Rest& rest) const {
        return rest.impulse + stiffness_ * (rest.least_speed - speed_of(rest, velocities_));
    }
    bool is_solved() const {
        return std::ranges::all_of(
            rests_, [&](const Rest& rest) { return rest.error(speed_of(rest, velocities_)) <= tolerance_; });
    }

    bool balance(double& work_left) {
        for (int count = 0; count < most_newton_steps; ++count) {
            stop_if_asked();
            const std::optional<std::vector<Vec2>> step = newton_step(work_left);
            if (!step) return false;
            const bool is_last = keeps_slack_rests(*step) || std::ranges::all_of(*step, [&](Vec2 change) {
                                     return length(change) <= tolerance_;
                                 });
            const double share = is_last ? 1 : best_share_of(*step);
            for (std::size_t i = 0; i < velocities_.size(); ++i)
                velocities_[i] = velocities_[i] + (*step)[i] * share;
            if (is_last) return true;
        }
        return false;
    }

    bool keeps_slack_rests(std::span<const Vec2> step) const {
        return std::ranges::all_of(rests_, [&](const Rest& rest) {
            return (push_of(rest) > 0) == (push_of(rest) > stiffness_ * speed_of(rest, step));
        });
    }

    /// Row 2i is the x of body i, and the next its y.
    std::vector<std::size_t> first_columns() const {
        std::vector<std::size_t> columns(2 * masses_.size());
        for (std::size_t row = 0; row < columns.size(); ++row) columns[row] = row - row % 2;
        for (const Rest& rest : rests_) {
            if (push_of(rest) <= 0) continue;
            const std::size_t row = 2 * std::size_t{std::max(rest.first, rest.second)};
            const std::size_t column = 2 * std::size_t{std::min(rest.first, rest.second)};
            columns[row] = columns[row + 1] = std::min(columns[row], column);
        }
        return columns;
    }

    /// The change of velocities that would balance the pushes if no rest became slack or taut.
    std::optional<std::vector<Vec2>> newton_step(double& work_left) const {
        std::vector<std::size_t> columns = first_columns();
        const double work =
            SkylineMatrix::work_to_solve(columns) + work_per_rest * static_cast<double>(rests_.size());
        if (work > work_left) return std::nullopt;
        work_left -= work;
        std::vector<double> values(columns.size());
        SkylineMatrix matrix(std::move(columns));
        for (std::size_t i = 0; i < masses_.size(); ++i) {
            matrix.at(2 * i, 2 * i) = matrix.at(2 * i + 1, 2 * i + 1) = masses_[i];
            values[2 * i] = masses_[i] * (unsupported_[i].x - velocities_[i].x);
            values[2 * i + 1] = masses_[i] * (unsupported_[i].y - velocities_[i].y);
        }
        for (const Rest& rest : rests_) {
            if (push_of(rest) > 0) add_spring(rest, matrix, values);
        }
        if (!matrix.solve(values)) return std::nullopt;
        std::vector<Vec2> step(masses_.size());
        for (std::size_t i = 0; i < step.size(); ++i) step[i] = {values[2 * i], values[2 * i + 1]};
        return step;
    }

    void add_spring(const Rest& rest, SkylineMatrix& matrix, std::span<double> values) const {
        struct Term {
            std::size_t row;
            double factor;
        };
        const std::size_t first = 2 * std::size_t{rest.first};
        const std::size_t second = 2 * std::size_t{rest.second};
        const std::array<Term, 4> all{{{second, rest.normal.x},
                                       {second + 1, rest.normal.y},
                                       {first, -rest.normal.x},
                                       {first + 1, -rest.normal.y}}};
        const std::span<const Term> terms(all.data(), rest.on_wall() ? 2 : 4);
        for (const Term& term : terms) {
            values[term.row] += push_of(rest) * term.factor;
            for (const Term& other : terms) {
                if (other.row <= term.row)
                    matrix.at(term.row, other.row) += stiffness_ * term.factor * other.factor;
            }
        }
    }

    /// How far along `step` the pushes stop helping, by bisection.
    double best_share_of(std::span<const Vec2> step) const {
        const auto helps_at = [&](double share) {
            double help = 0;
            for (std::size_t i = 0; i < step.size(); ++i)
                help += masses_[i] * dot(unsupported_[i] - velocities_[i] - step[i] * share, step[i]);
            for (const Rest& rest : rests_) {
                const double change = speed_of(rest, step);
                help += std::max(0.0, push_of(rest) - stiffness_ * change * share) * change;
            }
            return help > 0;
        };
        constexpr int halvings = 40;
        Interval range{0, 1};
        for (int count = 0; count < halvings; ++count) {
            const double middle = (range.from + range.to) / 2;
            range = helps_at(middle) ? Interval{middle, range.to} : Interval{range.from, middle};
        }
        return range.to;
    }

    std::vector<double> masses_;
    std::vector<Vec2> unsupported_;
    std::vector<Vec2> velocities_;
    std::vector<Rest> rests_;
    double stiffness_ = 0;
    double tolerance_ = 0;
};

}  // namespace

bool is_overloaded(std::span<const Body> bodies, std::span<const Rest> rests, double tolerance) {
    Interval masses{infinity, 0};
    for (const Body& body : bodies)
        masses = {std::min(masses.from, body.mass), std::max(masses.to, body.mass)};
    if (masses.to <= lopsided_ratio * masses.from) return false;
    const auto is_out = [&](std::size_t i) { return rests[i].error(rests[i].speed(bodies)) > tolerance; };
    return std::ranges::any_of(find_islands(bodies.size(), rests), [&](const auto& found) {
        return is_lopsided(found.second, bodies) && std::ranges::any_of(found.second.rests, is_out);
    });
}

bool support_exactly(std::span<Body> bodies, std::span<const Vec2> unsupported, std::span<Rest> rests) {
    double work_left = most_support_work;
    bool solved_all = true;
    std::vector<std::uint32_t> places(bodies.size());
    for (auto& [leader, island] : find_islands(bodies.size(), rests)) {
        if (island.bodies.size() >= least_heap && !is_lopsided(island, bodies)) continue;
        sort_lengthwise(island.bodies, bodies);
        std::vector<double> masses;
        std::vector<Vec2> before;
        std::vector<Vec2> velocities;
        for (const std::uint32_t body : island.bodies) {
            places[body] = static_cast<std::uint32_t>(masses.size());
            masses.push_back(bodies[body].mass);
            before.push_back(unsupported[body]);
            velocities.push_back(bodies[body].velocity);
        }
        std::vector<Rest> own_rests;
        for (const std::size_t index : island.rests) {
            Rest& rest = own_rests.emplace_back(rests[index]);
            rest.first = places[rest.first];
            rest.second = places[rest.second];
        }
        IslandSolver solver(std::move(masses), std::move(before), std::move(velocities),
                            std::move(own_rests));
        if (!solver.solve(work_left)) {
            solved_all = false;
            continue;
        }
        for (const std::uint32_t body : island.bodies) bodies[body].velocity = solver.velocity(places[body]);
        for (std::size_t i = 0; i < island.rests.size(); ++i)
            rests[island.rests[i]].impulse = solver.impulse(i);
    }
    return solved_all;
}

}  // namespace moonbeam
