#pragma once

#include "core/light/scene.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

/// Fills in which houses, sleepers, switches and checkpoints the legs of `trace` light. Looking for
/// checkpoints may test `tests` surfaces; any that it has not found by then count as dark.
void add_receptions(const Scene& scene, std::size_t tests, Trace& trace);

}  // namespace moonbeam
