#pragma once

#include "core/design/areas.hpp"

namespace moonbeam {

/// A part of an area's border, with the inside on its right: one edge, or a run of them that nothing touched.
struct BorderRun {
    Vec2 from;
    Vec2 to;
    std::span<const Vec2> between;
};

/// Joins runs into rings. Where the border touches itself at their ends it is parted, so that pieces which
/// only share a corner are separate and a hole is a ring of its own. Nothing if the runs do not close up.
std::optional<Area> rings_from(std::vector<BorderRun> runs);

}  // namespace moonbeam
