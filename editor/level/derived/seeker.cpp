#include "editor/level/derived/seeker.hpp"

#include <fmt/core.h>

namespace moonbeam::editor {

void Seeker::start_over() {
    job_.forget();
    timeline_.reset();
    pending_throw_.reset();
}

void Seeker::throw_body(const Throw& thrown) {
    job_.forget();
    pending_throw_ = thrown;
}

bool Seeker::take_result(const DerivedInputs& inputs, Grace grace) {
    if (!job_.poll(grace)) return false;
    if (job_.failure())
        inputs.warnings.push_back(fmt::format("The timeline could not be run: {}.", *job_.failure()));
    if (!job_.result()) return true;
    timeline_ = *job_.result();
    pending_throw_.reset();
    return true;
}

bool Seeker::update(const Level& level, const Replay* replay, const DerivedInputs& inputs) {
    const Tick tick = inputs.playhead.tick;
    // A search that is cut short keeps what it has run, so the next goes on from there.
    if (tick != target_) job_.cancel();
    const bool news = take_result(inputs, {});
    if (is_at(tick) || has_failed() || !job_.is_idle()) return news;
    target_ = tick;
    std::vector<Move> moves = replay != nullptr && !timeline_ ? replay->moves : std::vector<Move>{};
    job_.start_in_steps([level, moves = std::move(moves), from = timeline_, thrown = pending_throw_, tick,
                         timeline = std::shared_ptr<Timeline>(), first = Tick{}](auto& link) mutable {
        if (!timeline) {
            timeline = from ? std::make_shared<Timeline>(*from) : std::make_shared<Timeline>(level, moves);
            if (thrown) timeline->add(*thrown);
        }
        timeline->approach(tick);
        const Tick reached = timeline->game().tick();
        if (first == 0) first = reached;
        if (reached != tick && !link.cancelled()) {
            report_progress(static_cast<double>(reached - first) / static_cast<double>(tick - first));
            return true;
        }
        link.publish(timeline);
        return false;
    });
    return take_result(inputs, inputs.options.grace) || news;
}

}  // namespace moonbeam::editor
