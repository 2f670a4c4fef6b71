#pragma once

#include "core/design/draft.hpp"
#include "core/solve/effort.hpp"

namespace moonbeam {

/// Different ways of making a level that is too tight fair, each as slight as will do. They may open
/// shortcuts.
std::vector<Draft> widenings_of(const Draft& draft, Meter& meter);

/// Whether the stored solution wins, and needs no finer aim than a mouse gives.
bool is_fair(const Level& level, Meter& meter);

}  // namespace moonbeam
