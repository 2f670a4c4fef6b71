#pragma once

#include "core/game/replay.hpp"
#include "core/system/job.hpp"
#include "editor/level/document/edited_level.hpp"

namespace moonbeam::editor {

/// Where in time a level is looked at.
struct Playhead {
    Tick tick = 0;
    bool running = false;
    double speed = 1;                      ///< One of `timeline_speeds`.
    std::shared_ptr<const Replay> replay;  ///< A play that the timeline shows, until the level is edited.
};

/// What the window is about to show, besides the level.
struct DerivedOptions {
    bool other_state = false;  ///< The solved state beside the start, or the start beside the solved state.
    bool bodies = false;       ///< Their overlays and plots, which need the game even at tick 0.
    /// Cheap work is waited for, so that it shows in the same frame.
    Grace grace{};
};

/// Everything that derived state depends on.
struct DerivedInputs {
    const EditedLevel& edited;
    const Playhead& playhead;
    DerivedOptions options;
    std::vector<std::string>& warnings;  ///< Takes a sentence for each job that fails.
};

/// `job.poll(grace)`, which also warns of a failure, once. `what` starts the sentence.
template <class Result>
bool poll_and_warn(Job<Result>& job, std::vector<std::string>& warnings, const std::string& what,
                   Grace grace = {}) {
    const bool news = job.poll(grace);
    if (news && job.failure()) warnings.push_back(what + ": " + *job.failure() + ".");
    return news;
}

}  // namespace moonbeam::editor
