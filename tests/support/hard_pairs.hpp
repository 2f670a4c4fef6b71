#pragma once

#include "tests/support/levels.hpp"
#include "tests/support/plain_scan.hpp"

namespace moonbeam::test {

/// Two shapes of the kind that rounding trips over: tilted, long, thin, with doubled corners or a hole,
/// nearly or exactly touching, nearly parallel, tiny, huge, or far from the origin.
struct HardPair {
    Collider a;
    Collider b;
    PlainShape plain_a;
    PlainShape plain_b;
    PlainShape unplaced_a;
    PlainShape unplaced_b;
    /// For `b`: through `a`, along one of its edges or nearly so, or from a corner to a corner.
    Vec2 travel;
    bool convex = false;  ///< Both are.
    bool exact = false;   ///< All coordinates are small whole numbers, so the plain scan does not round.
    /// Lengths may differ by this much. It is a share of 1e-10 of the largest coordinate.
    double tolerance = 0;
};

enum class PairSorts : std::uint8_t { any, convex, second_is_round };

HardPair hard_pair(Random& random, PairSorts sorts = PairSorts::any);

}  // namespace moonbeam::test
