#include "core/solve/plays/plan.hpp"

namespace moonbeam {
namespace {

// Few things that move take longer than this to come round.
constexpr Tick longest_round = 20 * ticks_per_second;

bool has_switches_for(const PlannedStep& step, const Playthrough& play) {
    const SwitchSet wanted = step.arrangement.switches_on;
    const SwitchSet running_out = play.puzzle().lingering() & play.switches_on() & ~play.switches_lit();
    return (wanted & ~play.switches_on()) == 0 && (running_out & ~wanted) == 0;
}

bool make_step(const PlannedStep& step, Playthrough& play, Steps& steps, Meter& meter) {
    std::vector<Move> moves = play.puzzle().moves_between(play.arrangement(), step.arrangement);
    if (!play.make(moves, meter)) return false;
    if (!moves.empty()) steps.push_back({play.game().tick(), std::move(moves)});
    play.run_towards(0, meter);
    return true;
}

// Tries each step at once, and where something moves, also after ever longer waits.
class PlanTimer {
public:
    PlanTimer(const Plan& plan, Meter& meter)
        : plan_(plan), meter_(meter), last_work_(meter.done() + most_work) {}

    bool wins_from(std::size_t step, Playthrough play) {
        wait_for(plan_[step], play, meter_);
        const SwitchSet needed = plan_[step].arrangement.switches_on & play.switches_on();
        const Tick first = play.game().tick();
        const Tick last = first + (is_restless(play.puzzle()) ? longest_round : 0);
        const std::size_t made = steps_.size();
        // The first tick that wins is at the edge of its window, and a later window may be wider.
        std::vector<Steps> window;
        std::vector<Steps> widest;
        for (Tick tick = first; tick <= last && widest.size() < wide_enough && has_work_left();
             tick += stride) {
            play.run_to(tick, meter_);
            if (play.is_over()) break;
            Playthrough tried = play;
            // A switch that has run out may be lit again.
            const bool is_made =
                (needed & ~play.switches_on()) == 0 && make_step(plan_[step], tried, steps_, meter_);
            if (step + 1 < plan_.size()) {
                if (is_made && wins_from(step + 1, std::move(tried))) return true;
            } else if (is_made && wins_by_waiting(tried, tick == first)) {
                window.push_back(steps_);
                if (window.size() > widest.size()) widest = window;
            } else {
                window.clear();
            }
            steps_.resize(made);
        }
        if (!widest.empty()) steps_ = widest[widest.size() / 2];
        return !widest.empty() || play.game().won_at();
    }

    Steps take_steps() { return std::move(steps_); }

private:
    static constexpr std::size_t most_work = 20'000;
    static constexpr Tick stride = ticks_per_second / 3;
    static constexpr std::size_t wide_enough = 5;  ///< In strides.

    bool has_work_left() const { return meter_.done() < last_work_ && !meter_.cancelled(); }

    // A later try need not wait long in the dark, since the next one begins where it gives up.
    bool wins_by_waiting(Playthrough& play, bool is_first_try) {
        const Puzzle& puzzle = play.puzzle();
        const Arrangement& last = plan_.back().arrangement;
        const Tick now = play.game().tick();
        const Tick longest_wait = is_restless(puzzle) ? std::max(longest_round, last.moment - now) : 0;
        const Tick gives_up = now + stride + (is_first_try ? longest_linger(puzzle) + longest_wait : 0);
        const Tick end = gives_up + longest_hold(puzzle.level());
        while (!play.is_over() && play.game().tick() < end && has_work_left()) {
            const bool has_run_out = (last.switches_on & puzzle.lingering() & ~play.switches_on()) != 0;
            if ((has_run_out || play.game().tick() >= gives_up) && !play.game().trace().all_houses_lit())
                break;
            play.run_towards(end, meter_);
        }
        return play.game().won_at().has_value();
    }

    const Plan& plan_;
    Meter& meter_;
    std::size_t last_work_;
    Steps steps_;
};

}  // namespace

void wait_for(const PlannedStep& next, Playthrough& play, Meter& meter) {
    play.run_to(next.not_before, meter);
    const Tick end = play.game().tick() + gate_settling_ticks + longest_linger(play.puzzle()) +
                     (is_restless(play.puzzle()) ? longest_round : 0);
    while (!has_switches_for(next, play) && play.game().tick() < end && !play.is_over() &&
           !meter.cancelled()) {
        // A switch that is lit comes on a tick later, also where no gate answers it.
        const bool is_coming_on = (play.switches_lit() & ~play.switches_on()) != 0;
        if (play.game().at_rest() && !is_coming_on) return;
        play.run_towards(is_coming_on ? 0 : end, meter);
    }
}

std::optional<Steps> winning_ticks_for(const Plan& plan, const Playthrough& play, Meter& meter) {
    PlanTimer timer(plan, meter);
    return !plan.empty() && timer.wins_from(0, play) ? std::optional(timer.take_steps()) : std::nullopt;
}

std::optional<Steps> play_plan(const Plan& plan, Playthrough& play, Meter& meter) {
    Steps steps;
    for (const PlannedStep& step : plan) {
        wait_for(step, play, meter);
        if (!make_step(step, play, steps, meter)) return std::nullopt;
    }
    return steps;
}

}  // namespace moonbeam
