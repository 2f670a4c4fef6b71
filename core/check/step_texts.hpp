#pragma once

#include "core/solve/analysis.hpp"

// Words for wins that take several steps.
namespace moonbeam {

/// "1.5 s".
std::string moment_text(Tick tick);
/// "m1 to (40, 80) at 45°".
std::string move_text(const Move& move);
/// "m1 at 45° (at 0 s), then m1 at 90° (at 1 s)".
std::string steps_text(std::span<const Move> moves);

/// "Step 1, at 0 s, sets off bell. It can be made at any time."
std::string step_text(const Puzzle& puzzle, const Win& win, std::size_t step);
/// "must be made between 0.5 s and 2 s".
std::string time_leeway_text(const Puzzle& puzzle, const TimeLeeway& time);
/// "m1 angle", and in a win with steps, "m1 angle in step 2".
std::string leeway_name(const Puzzle& puzzle, const Win& win, const Leeway& leeway);

/// A sentence each.
std::string skipped_step_text(const Possibility& skipped_step);
std::string lock_out_text(const Possibility& lock_out);

}  // namespace moonbeam
