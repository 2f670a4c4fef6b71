#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <map>
#include <string>

#include "tests/support/hard_pairs.hpp"

namespace moonbeam::test {

/// What is known so far about one query that is held to the plain scan.
struct QueryTally {
    struct Fault {
        std::uint32_t first_seed = 0;
        std::size_t count = 0;
    };

    void expect(bool holds, const char* what) {
        if (!holds) ++faults.try_emplace(what, Fault{seed}).first->second.count;
    }

    std::uint32_t seed = 0;
    std::size_t met = 0;  ///< Cases in which the shapes met, and so there was an answer to judge.
    std::map<std::string, Fault> faults;
};

/// Calls `trial(random, tally)`, which says whether the shapes met, with each seed. `./run soundness` takes
/// all of `seeds`, and other runs a share. A case can be made again from its seed alone.
template <class Trial>
void hold_to_the_scan(std::uint32_t seeds, const Trial& trial) {
    const bool is_long = std::getenv("MOONBEAM_LONG_TESTS") != nullptr;  // NOLINT(concurrency-mt-unsafe)
    constexpr std::uint32_t quick_share = under_sanitizer ? 1000 : 100;
    if (!is_long) seeds /= quick_share;
    QueryTally tally;
    for (; tally.seed < seeds; ++tally.seed) {
        Random random(tally.seed);
        if (trial(random, tally)) ++tally.met;
    }
    for (const auto& fault : tally.faults)
        FAIL_CHECK(fault.first << ": broken " << fault.second.count << " times, first by seed "
                               << fault.second.first_seed);
    CHECK(tally.met > seeds / 20);
    if (is_long) MESSAGE(seeds << " cases, and the shapes met in " << tally.met);
}

inline bool is_unit(Vec2 normal) {
    return std::abs(length(normal) - 1) < 1e-9;
}

/// The direction of a normal is good to about the root of the rounding, which tells over a long edge.
inline double tolerance_of_normals(const HardPair& pair) {
    const double radii = pair.a.radius() + pair.b.radius();
    const double rounding = pair.tolerance / 1e4;
    const double radians = 1e-7 + (radii > 0 ? std::sqrt(rounding / radii) : 0);
    return pair.tolerance + radians * (length(pair.a.bounds().size()) + length(pair.b.bounds().size()));
}

}  // namespace moonbeam::test
