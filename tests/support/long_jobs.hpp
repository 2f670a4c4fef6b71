#pragma once

#include <functional>

#include "core/level/level.hpp"

namespace moonbeam::test {

struct LongJob {
    std::string name;
    std::function<void()> run;
};

/// Each piece of the core's work that a user can cancel, to be done on `level`.
std::vector<LongJob> long_jobs(const Level& level);

}  // namespace moonbeam::test
