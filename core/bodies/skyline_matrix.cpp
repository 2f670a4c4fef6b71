#include "core/bodies/skyline_matrix.hpp"

#include <algorithm>
#include <cmath>

namespace moonbeam {

SkylineMatrix::SkylineMatrix(std::vector<std::size_t> first_columns)
    : first_columns_(std::move(first_columns)) {
    std::size_t count = 0;
    for (std::size_t row = 0; row < first_columns_.size(); ++row) {
        count += row - first_columns_[row] + 1;
        diagonals_.push_back(count - 1);
    }
    entries_.resize(count);
}

double SkylineMatrix::work_to_solve(std::span<const std::size_t> first_columns) {
    double work = 0;
    for (std::size_t row = 0; row < first_columns.size(); ++row) {
        const auto width = static_cast<double>(row - first_columns[row] + 1);
        work += width * width / 2 + 2 * width;
    }
    return work;
}

bool SkylineMatrix::solve(std::span<double> values) {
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

}  // namespace moonbeam
