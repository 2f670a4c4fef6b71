#pragma once

#include "core/play/session/play_session.hpp"
#include "core/system/job.hpp"

namespace moonbeam::editor {

/// A play of a level in the editor. The game needs all of its light at every move, which can take longer than
/// a frame, so what the player does is carried out in the background, in order, on a copy of the session.
class Playtest {
public:
    using Step = std::function<void(PlaySession&)>;

    explicit Playtest(std::shared_ptr<const PlaySession> session) : session_(std::move(session)) {}

    /// After the steps that have been carried out so far.
    const PlaySession& session() const { return *session_; }

    void add(Step step);
    /// Of several moves that wait one behind the other, only the last is made.
    void move(const Pointer& pointer, const View& view);
    /// True if anything changes with the time.
    bool advance(double seconds);
    /// Starts on the steps that wait, and takes in those that are done. True if there is something new to
    /// show.
    bool update(Grace grace, std::vector<std::string>& warnings);

    bool is_busy() const { return job_.running(); }
    /// Whether the game is falling behind the clock.
    bool is_slowed() const;
    /// The time before the win for which nothing changed, and so the game's clock stood still.
    Tick idle_ticks() const { return std::llround(idle_seconds_ * ticks_per_second); }

private:
    using SharedSession = std::shared_ptr<const PlaySession>;

    bool take_result(Grace grace, std::vector<std::string>& warnings);

    SharedSession session_;
    std::vector<Step> waiting_;
    bool ends_with_move_ = false;
    bool carries_out_steps_ = false;
    double seconds_due_ = 0;
    double idle_seconds_ = 0;
    Job<SharedSession> job_;
};

}  // namespace moonbeam::editor
