#pragma once

#include "core/solve/plays/plan.hpp"
#include "core/solve/puzzle/trial.hpp"
#include "core/solve/search/next_move.hpp"

namespace moonbeam {

/// Where something moves, one arrangement may meet the goals for less time than the houses need. This looks
/// for others that take over from `first` in turn, among `spares` and among small changes.
std::optional<Plan> relay_from(const Arrangement& first, std::span<const Arrangement> spares, Trial& trial,
                               const Landmarks& landmarks, Dice& dice);

}  // namespace moonbeam
