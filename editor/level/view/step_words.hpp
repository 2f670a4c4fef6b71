#pragma once

#include "core/draw/theme.hpp"
#include "editor/level/tools/canvas.hpp"

// What the timeline and the canvas say about the solution's steps.
namespace moonbeam::editor {

struct StepsVerdict {
    std::string headline;
    std::string detail;  ///< Why it does not win, or what to do next.
    Rgba color = theme::text_dim;
};

StepsVerdict verdict_on_steps(const Canvas& canvas);

/// "Step 2, at 1.5 s".
std::string step_title(const Level& level, Tick tick);
/// "turns mirror1, moves mirror2".
std::string step_deeds(const Level& level, Tick tick);
/// What the solved state shows now, and what posing a piece would change. Empty if that goes without saying.
std::string solved_caption(const Canvas& canvas);

}  // namespace moonbeam::editor
