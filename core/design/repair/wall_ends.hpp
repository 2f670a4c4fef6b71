#pragma once

#include "core/level/level.hpp"

namespace moonbeam {

/// One end of a line, a chain or a box: its edge, which for a line is a point, and the way out.
struct WallEnd {
    Segment edge;
    Vec2 way;
};

/// Other shapes have none.
std::vector<WallEnd> ends_of(const Object& wall);
/// A negative length cuts it back.
void extend(Object& wall, const WallEnd& end, double more);

}  // namespace moonbeam
