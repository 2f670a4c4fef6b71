#pragma once

#include "core/check/problem.hpp"

namespace moonbeam {

/// Everything that is wrong with a level or looks like a slip, errors first.
std::vector<Problem> check_level(const Level& level);
/// The same, but if it is stopped it gives what it has found, with a warning that says so.
std::vector<Problem> check_level_until_stopped(const Level& level);

}  // namespace moonbeam
