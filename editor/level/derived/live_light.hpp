#pragma once

#include "core/game/still.hpp"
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

/// One state of a level, with its light.
struct LitLevel {
    Level arranged;  ///< Before any motion.
    Level level;     ///< At the timeline's tick. At tick 0, gates have answered, except in a replay.
    Scene scene{level};
    Trace trace;
    TraceLimits limits;  ///< What a frame could afford. Light that needs more is finished in the background.
    std::vector<double> charges;  ///< Only in a replay.
    bool has_bodies = false;
};

enum class State : std::uint8_t { start, solved };

/// Keeps one state of a level lit, at the playhead's tick.
class LiveLight {
public:
    explicit LiveLight(State state) : state_(state) {}

    /// True if there is something new to show.
    bool update(const DerivedInputs& inputs);
    void throw_body(const Throw& thrown) { seeker_.throw_body(thrown); }

    /// While the timeline is being sought, it shows an earlier tick or only the motion.
    const LitLevel& lit() const { return lit_; }
    const Timeline* timeline() const { return seeker_.timeline(); }
    /// From 0 to 1, while the timeline is on its way to the playhead.
    std::optional<double> seeking() const;
    bool is_finishing_trace() const { return full_trace_.running(); }

private:
    void light(Level level, const DerivedInputs& inputs);
    bool follow_playhead(const DerivedInputs& inputs);
    bool finish_trace(const DerivedInputs& inputs);

    State state_;
    LitLevel lit_;
    std::uint64_t revision_ = 0;
    std::shared_ptr<const Replay> replay_;
    std::optional<Tick> lit_at_;  ///< None while `lit_` only stands in for what the timeline will give.
    bool settles_gates_ = false;
    bool is_seeking_ = false;
    Seeker seeker_;
    Job<Still> full_trace_;
};

}  // namespace moonbeam::editor
