#pragma once

#include "core/game/still.hpp"
#include "editor/level/derived/inputs.hpp"
#include "editor/level/derived/timeline.hpp"

namespace moonbeam::editor {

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

/// Keeps one state of a level lit, at the playhead's tick. The solved state is the stored solution as it is
/// being played. Two jobs do what a frame has no time for: one
/// takes the timeline to the playhead, and one traces the rest of the light.
class LiveLight {
public:
    explicit LiveLight(State state) : state_(state) {}

    /// True if there is something new to show.
    bool update(const DerivedInputs& inputs);
    void throw_body(const Throw& thrown);

    /// While the timeline is being sought, it shows an earlier tick or only the motion.
    const LitLevel& lit() const { return lit_; }
    /// Null until it has first been sought. It may be at another tick than the playhead.
    const Timeline* timeline() const { return timeline_.get(); }
    /// From 0 to 1, while the timeline is on its way to the playhead.
    std::optional<double> seeking() const {
        return is_seeking_ ? std::optional(seek_.progress()) : std::nullopt;
    }
    bool is_finishing_trace() const { return full_trace_.running(); }

private:
    bool is_at(Tick tick) const { return timeline_ && !pending_throw_ && timeline_->game().tick() == tick; }
    /// These two are true if the timeline has changed, or the search for it has failed.
    bool seek(const DerivedInputs& inputs, Tick tick);
    bool take_timeline(const DerivedInputs& inputs, Grace grace);
    void light(Level level, const DerivedInputs& inputs);
    /// The pieces and the motion at the playhead, with the gates and the bodies of `other`.
    Level posed_like(const Level& other, Tick tick) const;
    bool follow_playhead(const DerivedInputs& inputs);
    bool finish_trace(const DerivedInputs& inputs);

    State state_;
    LitLevel lit_;
    std::uint64_t revision_ = 0;
    std::shared_ptr<const Replay> replay_;
    std::optional<Tick> lit_at_;  ///< None while `lit_` only stands in for what the timeline will give.
    bool settles_gates_ = false;
    Job<Still> full_trace_;

    std::shared_ptr<const Timeline> timeline_;
    std::optional<Throw> pending_throw_;
    Job<std::shared_ptr<const Timeline>> seek_;
    Tick target_ = 0;  ///< Of `seek_`.
    bool is_seeking_ = false;
};

}  // namespace moonbeam::editor
