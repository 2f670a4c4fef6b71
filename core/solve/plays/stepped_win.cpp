#include "core/solve/plays/stepped_win.hpp"

#include <map>

#include "core/game/boil_down.hpp"
#include "core/level/intent.hpp"
#include "core/solve/plays/step_leeway.hpp"
#include "core/solve/puzzle/leeway.hpp"

namespace moonbeam {
namespace {

Tick end_of_patience(const Puzzle& puzzle, const Steps& steps) {
    return (steps.empty() ? 0 : steps.back().tick) + longest_hold(puzzle.level()) + patience;
}

bool is_only_placing(const Steps& steps) {
    return steps.empty() || steps.back().tick == 0;
}

// Writes down what the light of a play does.
class WinRecorder {
public:
    explicit WinRecorder(const Puzzle& puzzle) : puzzle_(puzzle) {}

    void begin_step(const Playthrough& play) {
        win_.steps.push_back({play.game().tick(), play.arrangement()});
    }

    /// Runs the play on for as long as its light stays the same.
    void watch(Playthrough& play, Tick end, Meter& meter) {
        const Trace& light = play.game().trace();
        const Route ways = route_of(puzzle_, light);
        if (const SwitchSet fresh = play.switches_lit() & ~play.switches_on(); fresh != 0)
            note_switches(play, fresh);
        if (light.meets_goals()) {
            win_.arrangement = play.arrangement();
            winning_legs_ = useful_legs(light);
        }
        play.run_towards(end, meter);
        for (const Way& way : ways) last_lit_[way] = play.game().tick() - 1;
    }

    Win finish(Tick won_at) && {
        for (const auto& [way, tick] : last_lit_) {
            const Object& goal = puzzle_.level().objects[way.back()];
            const auto* house = goal.as<House>();
            if (goal.is<Switch>() || (house != nullptr && tick > won_at - ticks_to_fill(*house)))
                win_.route.push_back(way);
        }
        win_.won_at = win_.arrangement.moment = won_at;
        add_legs(winning_legs_);
        if (!win_.steps.empty()) win_.steps.back().arrangement.moment = won_at;
        return std::move(win_);
    }

private:
    void note_switches(const Playthrough& play, SwitchSet fresh) {
        add_legs(useful_legs(play.game().trace()));
        if (win_.steps.empty()) return;
        WinStep& step = win_.steps.back();
        for (const ObjectIndex each : puzzle_.switches()) {
            if ((fresh & puzzle_.bit_of(each)) == 0 || std::ranges::count(step.sets_off, each) > 0) continue;
            step.sets_off.push_back(each);
            step.arrangement.moment = play.game().tick();
        }
    }

    void add_legs(const std::vector<Leg>& legs) {
        // Light that comes and goes by itself would add more with every round.
        constexpr std::size_t most_compared = 1000;
        for (const Leg& leg : legs) {
            const auto add_to = [&](std::vector<Leg>& known) {
                if (known.size() < most_compared && std::ranges::count(known, leg) == 0) known.push_back(leg);
            };
            add_to(win_.legs);
            if (!win_.steps.empty()) add_to(win_.steps.back().legs);
        }
    }

    const Puzzle& puzzle_;
    Win win_;
    std::map<Way, Tick> last_lit_;
    std::vector<Leg> winning_legs_;
};

// Steps after the win are left out.
std::optional<Win> recorded(Trial& trial, Steps steps, Meter& meter) {
    const Puzzle& puzzle = trial.puzzle();
    const Tick end = end_of_patience(puzzle, steps);
    const std::size_t most_work = meter.done() + most_watching_work / game_work_of_a_try;
    Playthrough play(puzzle, meter);
    WinRecorder recorder(puzzle);
    std::size_t made = 0;
    while (play.game().tick() < end && !play.is_over() && meter.done() < most_work && !meter.cancelled()) {
        if (made < steps.size() && steps[made].tick == play.game().tick()) {
            if (!play.make(steps[made++].moves, meter)) return std::nullopt;
            recorder.begin_step(play);
        }
        recorder.watch(play, made < steps.size() ? steps[made].tick : end, meter);
    }
    if (!play.game().won_at()) return std::nullopt;
    steps.resize(made);
    Win win = std::move(recorder).finish(*play.game().won_at());
    win.moves = moves_of(steps);
    if (!is_only_placing(steps)) return win;
    Win placed = win_without_leeways(trial, puzzle.after(win.moves), win.won_at);
    if (!puzzle.remembers()) return placed;
    placed.route = std::move(win.route);
    placed.legs = std::move(win.legs);
    return placed;
}

// Holds steps that win, and exchanges them only for fewer that set off the same switches.
class StepThinner {
public:
    StepThinner(const Puzzle& puzzle, Meter& meter)
        : puzzle_(puzzle), meter_(meter), start_(puzzle.level()) {}

    std::optional<Steps> thinned(std::span<const Move> moves) {
        // A long playtest is left as it is once it has taken this much.
        constexpr std::size_t most_work = 20'000;
        const std::size_t end = meter_.done() + most_work;
        const std::optional<Rehearsal> whole = won(with_whole_poses(puzzle_.level(), steps_of(moves)));
        if (!whole) return std::nullopt;
        switches_ = switches_in(*whole);
        steps_ = with_whole_poses(puzzle_.level(), steps_of(moves));
        steps_.resize(whole->rung().size());
        if (!is_only_placing(steps_) && !accept(steps_of(whole->game().moves_to_present())))
            accept(whole->key_steps());
        for (std::size_t step = 0; step + 1 < steps_.size() && meter_.done() < end && !meter_.cancelled();) {
            Steps fewer = steps_;
            take_over(fewer[step + 1], steps_[step]);
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(step));
            if (!accept(std::move(fewer))) ++step;
        }
        return with_changes_only(puzzle_.level(), steps_);
    }

private:
    std::optional<Rehearsal> won(const Steps& steps) {
        Rehearsal rehearsal(start_, steps, end_of_patience(puzzle_, steps));
        rehearsal.advance();
        meter_.add(1 + rehearsal.work() / game_work_of_a_try);
        return rehearsal.has_succeeded() ? std::optional(std::move(rehearsal)) : std::nullopt;
    }

    SwitchSet switches_in(const Rehearsal& rehearsal) const {
        SwitchSet rung = 0;
        for (const Rehearsal::Rung& step : rehearsal.rung()) {
            for (const ObjectIndex each : step.switches) rung |= puzzle_.bit_of(each);
        }
        return rung;
    }

    bool accept(Steps steps) {
        if (steps == steps_) return false;
        const std::optional<Rehearsal> rehearsal = won(steps);
        if (!rehearsal || (switches_ & ~switches_in(*rehearsal)) != 0) return false;
        steps_ = std::move(steps);
        return true;
    }

    const Puzzle& puzzle_;
    Meter& meter_;
    Game start_;
    Steps steps_;
    SwitchSet switches_ = 0;
};

Win measured(Trial& trial, Win win, Meter& meter) {
    if (win.steps.empty() && trial.wins(win.arrangement)) {
        if (std::optional<Win> placed = confirmed(trial, win.arrangement, meter))
            win.leeways = std::move(placed->leeways);
    } else {
        until_stopped([&] { measure_steps(trial.puzzle(), win, meter); });
    }
    return win;
}

}  // namespace

std::optional<Win> win_of(Trial& trial, std::span<const Move> moves, Meter& meter) {
    const Puzzle& puzzle = trial.puzzle();
    if (!puzzle.remembers()) {
        std::optional<Win> win = confirmed(trial, puzzle.after(moves), meter);
        if (win || is_only_placing(steps_of(moves))) return win;
    }
    std::optional<Win> win = thinned_win(trial, moves, meter);
    return win ? std::optional(measured(trial, std::move(*win), meter)) : std::nullopt;
}

std::optional<Win> thinned_win(Trial& trial, std::span<const Move> moves, Meter& meter) {
    const Puzzle& puzzle = trial.puzzle();
    const std::optional<Steps> steps = StepThinner(puzzle, meter).thinned(moves);
    return recorded(trial, steps.value_or(steps_of(puzzle.moves_to(puzzle.after(moves)))), meter);
}

std::optional<Win> lean_win(Trial& trial, std::span<const Move> moves, Meter& meter) {
    constexpr std::size_t most_work = 15'000;
    const BoiledDown lean = boil_down(trial.puzzle().level(), moves, most_work * game_work_of_a_try);
    meter.add(1 + lean.work / game_work_of_a_try);
    return recorded(trial, steps_of(lean.moves), meter);
}

Win with_leeways(Trial& trial, Win win, Meter& meter) {
    // Boiling down has centred the poses only of a win with steps.
    if (win.steps.empty() && trial.wins(win.arrangement)) {
        const std::optional<Win> centred = polished(trial, win.arrangement, meter);
        std::optional<Win> played = centred ? recorded(trial, steps_of(centred->moves), meter) : std::nullopt;
        if (played && played->route == win.route && played->pieces() == win.pieces()) {
            played->leeways = centred->leeways;
            return std::move(*played);
        }
    }
    return measured(trial, std::move(win), meter);
}

PlayShortcuts::PlayShortcuts(const Puzzle& puzzle, const Win& intended)
    : wins(shortcuts_of(puzzle, intended.pieces(), intended.route)),
      least_steps(has_intent(puzzle.level()) ? 0 : intended.step_count()) {}

}  // namespace moonbeam
