#include "editor/level/derived/playtest.hpp"

#include "editor/level/derived/inputs.hpp"

namespace moonbeam::editor {

void Playtest::add(Step step) {
    waiting_.push_back(std::move(step));
    ends_with_move_ = false;
}

void Playtest::move(const Pointer& pointer, const View& view) {
    if (ends_with_move_) waiting_.pop_back();
    add([pointer, view](PlaySession& session) { session.move(pointer, view); });
    ends_with_move_ = true;
}

bool Playtest::advance(double seconds) {
    const Game& game = session_->game();
    const bool changes = session_->animating() || (game.deadline() && !game.out_of_time());
    // Time that passes while only time is being caught up with would keep a still level busy for good.
    if (changes || (is_busy() && carries_out_steps_)) {
        seconds_due_ += seconds;
    } else if (!game.won_at()) {
        idle_seconds_ += seconds;
    }
    return changes || is_busy();
}

bool Playtest::is_slowed() const {
    constexpr double noticeable_seconds = 0.15;
    return session_->is_slowed() || (is_busy() && seconds_due_ > noticeable_seconds);
}

bool Playtest::take_result(Grace grace, std::vector<std::string>& warnings) {
    if (!poll_and_warn(job_, warnings, "The playtest could not go on", grace)) return false;
    if (job_.result()) session_ = *job_.result();
    return true;
}

bool Playtest::update(Grace grace, std::vector<std::string>& warnings) {
    const bool news = take_result({}, warnings);
    if (is_busy() || (waiting_.empty() && seconds_due_ == 0)) return news;
    ends_with_move_ = false;
    carries_out_steps_ = !waiting_.empty();
    job_.start([from = session_, steps = std::exchange(waiting_, {}),
                seconds = std::exchange(seconds_due_, 0), grace](auto& link) {
        const auto end = std::chrono::steady_clock::now() + 3 * grace;
        const auto session = std::make_shared<PlaySession>(*from);
        session->advance(seconds, [end] { return std::chrono::steady_clock::now() < end; });
        for (const Step& step : steps) step(*session);
        link.publish(session);
    });
    return take_result(grace, warnings) || news;
}

}  // namespace moonbeam::editor
