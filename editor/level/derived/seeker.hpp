#pragma once

#include "editor/level/derived/inputs.hpp"
#include "editor/level/derived/timeline.hpp"

namespace moonbeam::editor {

/// Takes a timeline to the playhead, in the background.
class Seeker {
public:
    /// For another level or replay.
    void start_over();
    void throw_body(const Throw& thrown);
    /// True if the timeline has changed, or the search has failed.
    bool update(const Level& level, const Replay* replay, const DerivedInputs& inputs);

    /// Null until the first search has ended. It may be at another tick than the playhead.
    const Timeline* timeline() const { return timeline_.get(); }
    bool is_at(Tick tick) const { return timeline_ && !pending_throw_ && timeline_->game().tick() == tick; }
    bool has_failed() const { return job_.failure().has_value(); }
    double progress() const { return job_.progress(); }

private:
    using SharedTimeline = std::shared_ptr<const Timeline>;

    bool take_result(const DerivedInputs& inputs, Grace grace);

    SharedTimeline timeline_;
    std::optional<Throw> pending_throw_;
    Job<SharedTimeline> job_;
    Tick target_ = 0;
};

}  // namespace moonbeam::editor
