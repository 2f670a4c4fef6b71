#pragma once

#include "core/check/problem.hpp"

namespace moonbeam {

/// Everything that is wrong with a level or looks like a slip, errors first.
std::vector<Problem> check_level(const Level& level);

}  // namespace moonbeam
