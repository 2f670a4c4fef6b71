#pragma once

#include "core/draw/object_art.hpp"
#include "core/draw/view.hpp"
#include "core/light/trace.hpp"
#include "editor/level/edits/indices.hpp"

namespace moonbeam::editor {

/// The objects under `point` that are neither locked nor hidden: lights, then thin things, then areas, and
/// within each the topmost first.
Indices objects_at(const Level& level, Vec2 point, const View& view);

/// The objects, neither locked nor hidden, whose outline is in `area` or crosses it.
Indices objects_in(const Level& level, const Bounds& area);

/// The leg that ends at `point`, or else the nearest that passes it, within `reach`.
std::optional<std::size_t> leg_at(const Trace& trace, Vec2 point, double reach);

}  // namespace moonbeam::editor
