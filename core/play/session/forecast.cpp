#include "core/play/session/forecast.hpp"

namespace moonbeam {

void Forecasts::start_over(std::size_t frame_work) {
    asked_ = 0;
    frame_work_ = frame_work;
    are_whole_ = true;
}

const Rehearsal* Forecasts::rehearse(const Game& from, const Steps& steps, Tick end,
                                     const std::optional<std::vector<ObjectIndex>>& switches) {
    if (!has_allowance()) return nullptr;
    if (asked_ == ended_.size()) {
        are_whole_ = frame_work_ > 0;
        if (!are_whole_) return nullptr;
        const std::size_t before = running_ ? running_->work() : 0;
        if (!running_) running_.emplace(from, steps, end, switches);
        are_whole_ = running_->advance(frame_work_) || running_->work() >= allowance_;
        const std::size_t work = running_->work();
        frame_work_ -= std::min(frame_work_, work - before);
        if (!are_whole_) return nullptr;
        ended_.push_back(
            {running_->has_succeeded() ? std::make_shared<const Rehearsal>(std::move(*running_)) : nullptr,
             work});
        running_.reset();
    }
    const Ended& ended = ended_[asked_++];
    allowance_ -= std::min(allowance_, ended.work);
    return ended.success.get();
}

}  // namespace moonbeam
