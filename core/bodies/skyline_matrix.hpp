#pragma once

#include <span>
#include <vector>

namespace moonbeam {

/// A symmetric, positive definite matrix. Each row is kept from its first entry to the diagonal, so solving
/// is quick when the entries lie near the diagonal.
class SkylineMatrix {
public:
    explicit SkylineMatrix(std::vector<std::size_t> first_columns);

    /// About how many multiplications `solve` takes for such a matrix.
    static double work_to_solve(std::span<const std::size_t> first_columns);

    /// `column` is from the row's first column to `row`.
    double& at(std::size_t row, std::size_t column) { return entries_[diagonals_[row] - (row - column)]; }
    /// Replaces `values` with the vector that the matrix maps to them, by Cholesky's method, which uses the
    /// matrix up. False if rounding has left it singular.
    bool solve(std::span<double> values);

private:
    std::vector<std::size_t> first_columns_;
    std::vector<std::size_t> diagonals_;
    std::vector<double> entries_;
};

}  // namespace moonbeam
