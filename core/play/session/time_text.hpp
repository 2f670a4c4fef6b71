#pragma once

#include "core/level/level.hpp"

namespace moonbeam {

/// "1:05", in whole seconds that have passed.
std::string clock_text(Tick ticks);

/// "15.02 s". Hundredths are finer than ticks, so two times that differ never look the same.
std::string seconds_text(Tick ticks);

/// The longest play that is within a limit, written as `seconds_text` would, so that the two compare truly.
std::string limit_text(double seconds);

}  // namespace moonbeam
