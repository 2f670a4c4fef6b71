#include "core/solve/plays/step_leeway.hpp"

#include "core/solve/puzzle/leeway.hpp"

namespace moonbeam {
namespace {

// Plays a win with changes. Each play starts where it first differs.
class StepGauge {
public:
    StepGauge(const Puzzle& puzzle, const Win& win, Meter& meter)
        : puzzle_(puzzle),
          meter_(meter),
          steps_(with_whole_poses(puzzle.level(), steps_of(win.moves))),
          wait_(win.won_at + 1 - (steps_.empty() ? 0 : steps_.back().tick)) {}

    const Steps& steps() const { return steps_; }

    /// `now` is the game just before the step's moves.
    Leeway leeway_of(const Game& now, std::size_t step, const Freedom& freedom, const Pose& pose) {
        const std::string& id = puzzle_.authored(freedom.piece).id;
        Steps other = steps_;
        Move& move = *std::ranges::find(other[step].moves, id, &Move::object);
        Leeway leeway = leeway_where(puzzle_, freedom, pose, [&](const Pose& varied) {
            if (freedom.way == Freedom::Way::angle) {
                move.angle = varied.angle;
            } else {
                move.position = varied.position;
            }
            return wins(now, other, step, ticks_per_second);
        });
        leeway.step = step;
        return leeway;
    }

    /// `before` is the game just after the moves of the step before, or at the start.
    TimeLeeway time_of(const Game& before, std::size_t step) {
        // Something that moves may come round again, and then a later step wins once more.
        constexpr Tick longest_restless_delay = 5 * ticks_per_second;
        const Tick due = steps_[step].tick;
        const Tick longest_delay = is_restless(puzzle_) ? longest_restless_delay
                                                        : std::max(longest_linger(puzzle_) + patience,
                                                                   deadline_of(puzzle_.level()).value_or(0));
        const auto reach = [&](Tick way, Tick most) {
            return winning_delay(most, [&](Tick delay) {
                return std::ranges::any_of(
                    with_step_at(steps_, step, due + way * delay), [&](const Steps& other) {
                        return wins(before, other, step,
                                    longest_restless_delay + std::max<Tick>(0, -way * delay));
                    });
            });
        };
        const Tick early = reach(-1, due - (step == 0 ? 0 : steps_[step - 1].tick + 1));
        const Tick late = reach(1, longest_delay);
        return {due - early, due + late, late < longest_delay};
    }

private:
    bool wins(const Game& game, const Steps& steps, std::size_t first, Tick spare_ticks) {
        if (meter_.cancelled()) return false;
        Rehearsal rehearsal(game, {steps.begin() + static_cast<std::ptrdiff_t>(first), steps.end()},
                            steps.back().tick + wait_ + spare_ticks);
        rehearsal.advance();
        meter_.add(1 + rehearsal.work() / game_work_of_a_try);
        return rehearsal.has_succeeded();
    }

    // Walks out in growing strides, and then halves the last one.
    template <class WinsWith>
    Tick winning_delay(Tick most, const WinsWith& wins_with) const {
        const Tick longest_stride = is_restless(puzzle_) ? least_fair_ticks : max_tick;
        Tick good = 0;
        Tick bad = std::min(most, least_playable_ticks);
        while (good < most && wins_with(bad)) {
            good = bad;
            bad = std::min({most, 3 * bad, bad + longest_stride});
        }
        while (bad - good > 1) {
            const Tick middle = (good + bad) / 2;
            (wins_with(middle) ? good : bad) = middle;
        }
        return good;
    }

    const Puzzle& puzzle_;
    Meter& meter_;
    Steps steps_;
    Tick wait_;  ///< From the last step to the win.
};

}  // namespace

void measure_steps(const Puzzle& puzzle, Win& win, Meter& meter) {
    // A stored solution may be a whole playtest that could not be thinned out.
    constexpr std::size_t most_measured = 24;
    StepGauge gauge(puzzle, win, meter);
    Playthrough play(puzzle, meter);
    for (std::size_t step = 0; step < std::min(gauge.steps().size(), most_measured); ++step) {
        if (!win.steps.empty()) {
            const TimeLeeway time = gauge.time_of(play.game(), step);
            if (meter.cancelled()) return;
            win.steps[step].time = time;
        }
        play.run_to(gauge.steps()[step].tick, meter);
        const Playthrough before = play;
        play.make(gauge.steps()[step].moves, meter);
        const Arrangement old = before.arrangement();
        const Arrangement now = play.arrangement();
        for (std::size_t piece = 0; piece < now.poses.size(); ++piece) {
            if (now.poses[piece] == old.poses[piece] || !now.poses[piece].on_board) continue;
            for (const Freedom& freedom : puzzle.freedoms_of(piece)) {
                const Leeway leeway = gauge.leeway_of(before.game(), step, freedom, now.poses[piece]);
                if (meter.cancelled()) return;
                win.leeways.push_back(leeway);
            }
        }
    }
}

}  // namespace moonbeam
