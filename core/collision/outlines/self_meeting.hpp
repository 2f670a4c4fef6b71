#pragma once

#include "core/geometry/orientation.hpp"
#include "core/geometry/outline.hpp"

namespace moonbeam {

/// How some two edges of a closed outline meet, other than at the corner between neighbours: `apart` if none
/// do. It is exact, and takes n log n time for any shape. Only a crossing has its point set.
SegmentMeeting any_self_meeting(std::span<const Vec2> polygon);

/// For a line that sweeps over edges from `a` to `b` and cuts both of these. It is decided where the later of
/// the two starts; if that is on the other, neither is above.
inline bool is_above(const Segment& one, const Segment& other) {
    if (one.a == other.a) return orientation(one.a, one.b, other.b) > 0;
    if (one.a < other.a) return orientation(one.a, one.b, other.a) > 0;
    return orientation(other.a, other.b, one.a) < 0;
}

}  // namespace moonbeam
