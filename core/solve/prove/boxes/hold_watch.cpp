#include "core/solve/prove/boxes/hold_watch.hpp"

namespace moonbeam {

HoldWatch::HoldWatch(const Puzzle& puzzle, BoxSearch& search, std::vector<PoseBox> first)
    : puzzle_(puzzle), search_(search), first_(std::move(first)), hold_(longest_hold(puzzle.level())) {
    for (const Object& object : puzzle.level().objects) {
        if (const auto* house = object.as<House>()) hold_ = std::min(hold_, ticks_to_fill(*house));
    }
    start_clock(0);
}

void HoldWatch::start_clock(std::size_t clock) {
    clock_ = clock;
    lit_.clear();
    if (!has_ended()) rule_out_wins_before(longest_hold(puzzle_.level()) - 1);
}

void HoldWatch::rule_out_wins_before(Tick tick) {
    // Lit ticks come in runs, so a dark one is found sooner by long strides.
    constexpr Tick first_strides_of_a_hold = 8;
    win_at_ = tick;
    lit_.erase(lit_.begin(), lit_.upper_bound(win_at_ - hold_));
    stride_ = std::max<Tick>(1, hold_ / first_strides_of_a_hold);
    back_ = 0;
    const Level& level = puzzle_.level();
    const std::optional<Tick> deadline = deadline_of(level);
    const double gone_round =
        static_cast<double>(longest_hold(level)) + search_.boxes().clocks().length_of(clock_);
    is_proved_ = static_cast<double>(win_at_) >= gone_round || (deadline && win_at_ >= *deadline);
}

std::optional<Tick> HoldWatch::unknown_tick() {
    for (; stride_ > 0; stride_ /= 2, back_ = 0) {
        for (; back_ < hold_; back_ += stride_) {
            if (!lit_.contains(win_at_ - back_)) return win_at_ - back_;
        }
    }
    return std::nullopt;
}

bool HoldWatch::lights_at(Trial& trial, Arrangement arrangement, Tick tick) const {
    arrangement.moment = tick;
    return search_.is_hit(trial, arrangement, first_.front().pattern, BoxAim::light_houses);
}

void HoldWatch::begin_a_look(Trial& trial, Meter& meter) {
    const std::optional<Tick> tick = unknown_tick();
    if (tick) {
        // What lights the houses just before or just after often does so here too.
        const auto later = lit_.upper_bound(*tick);
        for (const auto known : {later, later == lit_.begin() ? lit_.end() : std::prev(later)}) {
            if (known == lit_.end() || !known->second || !lights_at(trial, *known->second, *tick)) continue;
            lit_[*tick] = known->second;
            return;
        }
    } else {
        meter.add(static_cast<std::size_t>(hold_) / 32);
    }
    // Even with no dark tick in this hold, a sleeper or a checkpoint may keep it from ending in a win.
    look_ = tick ? Look{*tick, BoxAim::light_houses} : Look{win_at_, BoxAim::win};
    std::vector<PoseBox> boxes = first_;
    for (PoseBox& box : boxes) box.times[clock_] = search_.boxes().clocks().times_round(clock_, look_->tick);
    search_.start(boxes, look_->aim);
}

void HoldWatch::try_steering(const Arrangement& last, Trial& trial, Meter& meter) {
    // Going backwards, each arrangement is kept for as long as it lights the houses.
    std::map<Tick, const Arrangement*> steps;
    const Arrangement* present = &last;
    for (Tick tick = win_at_ - 1; tick > win_at_ - hold_; --tick) {
        if (lights_at(trial, *present, tick)) continue;
        if (!lit_[tick] || !lights_at(trial, *lit_[tick], tick)) return;
        steps[tick + 1] = std::exchange(present, &*lit_[tick]);
    }
    steps[0] = present;
    std::vector<Move> moves;
    const Arrangement* before = &puzzle_.start();
    for (const auto& [tick, after] : steps) {
        for (std::size_t piece = 0; piece < after->poses.size(); ++piece) {
            const Pose& from = before->poses[piece];
            const Pose& to = after->poses[piece];
            if (from == to) continue;
            Move& move = moves.emplace_back(Move{.object = puzzle_.authored(piece).id, .tick = tick});
            if (to.on_board && (to.position != from.position || !from.on_board)) move.position = to.position;
            if (to.angle != from.angle) move.angle = to.angle;
            if (from.on_board && !to.on_board) move.tray = true;
        }
        before = after;
    }
    const Outcome outcome =
        play_out(puzzle_.level(), moves, [&] { return meter.cancelled(); }).value_or(Outcome{});
    meter.add(static_cast<std::size_t>(outcome.won_at.value_or(win_at_ + patience)));
    if (outcome.won_at) play_ = std::move(moves);
}

std::optional<Arrangement> HoldWatch::advance(Trials& trials, Meter& meter) {
    if (!look_) begin_a_look(trials.front(), meter);
    if (!look_) return std::nullopt;
    // A box in doubt is often on the edge of what lights the houses, so a hit may be near.
    constexpr std::size_t most_doubts = 8;
    std::optional<Arrangement> hit;
    for (const BoxSearch::Finding& finding : search_.advance(trials, meter)) {
        if (!hit) hit = finding.hit;
        look_->doubts += finding.hit ? 0U : 1U;
    }
    if (!hit && look_->doubts < most_doubts && !search_.is_done()) return std::nullopt;
    const auto [tick, aim, doubts] = *std::exchange(look_, std::nullopt);
    if (!hit && doubts == 0) {
        rule_out_wins_before(tick + (aim == BoxAim::win ? 1 : hold_));
        return std::nullopt;
    }
    if (aim == BoxAim::light_houses) {
        lit_[tick] = hit;
    } else {
        if (hit) try_steering(*hit, trials.front(), meter);
        start_clock(clock_ + 1);
    }
    return hit;
}

}  // namespace moonbeam
