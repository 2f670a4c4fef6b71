#pragma once

#include "core/geometry/outline.hpp"

namespace moonbeam {

/// How some two edges of a closed outline meet, other than at the corner between neighbours: `apart` if none
/// do. It is exact, and takes n log n time for any shape. Only a crossing has its point set.
SegmentMeeting any_self_meeting(std::span<const Vec2> polygon);

}  // namespace moonbeam
