#pragma once

#include "core/design/draft.hpp"
#include "core/solve/effort.hpp"

namespace moonbeam {

/// Builds the ground up to each house that is above it by no more than `most_gap` times its own height, where
/// the stored solution keeps its leeway. Nothing if no house gets a footing.
std::optional<Draft> with_footings(Draft draft, double most_gap, Meter& meter);

}  // namespace moonbeam
