#pragma once

#include "core/solve/prove/chains/linear.hpp"

namespace moonbeam::chains {

/// Finds a point well inside linear inequalities whose unknowns run from -1 to 1, or shows that there is
/// none. It is an interior-point method that raises the margin by which all of them hold.
///
/// Its rounding cannot make it wrong. It says that there is no point only when it has added the inequalities
/// up to one that plainly cannot hold.
class Centring {
public:
    void start(std::size_t unknowns);
    /// The error of `value` is not read.
    void require_positive(const Linear& value);
    /// False if there is no point. It adds the multiplications that it did to `steps`, roughly.
    bool run(std::size_t& steps);
    double value_of(std::size_t unknown) const { return point_[unknown]; }

private:
    /// How far the point is from a limit, and how hard that pushes it. Both stay positive.
    struct Spring {
        double room = 1;
        double force = 1;
        double room_step = 0;
        double force_step = 0;
    };

    double& entry(std::size_t row, std::size_t column) { return matrix_[row * point_.size() + column]; }
    bool is_refuted();
    /// Newton's equations for a step to where each spring's room times its force is `aim`.
    void set_up_step(double aim);
    /// Gives the multiplications that it did.
    std::size_t solve_for_step();
    /// Gives the share of the step that could be taken.
    double take_step(double aim);

    std::vector<Linear> limits_;
    bool is_plainly_refuted_ = false;
    std::vector<Spring> springs_;  ///< One for each limit, and then two for each unknown's own bounds.
    std::vector<double> point_;    ///< The unknowns, and then the margin.
    std::vector<double> step_;
    std::vector<double> matrix_;  ///< Its lower triangle.
    /// By row of the matrix. A leg of light is tied only to its neighbours, so most rows are short.
    std::vector<std::size_t> first_columns_;
};

}  // namespace moonbeam::chains
