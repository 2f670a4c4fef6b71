#include "core/solve/steps/lock_out.hpp"

#include <set>

#include "core/solve/steps/play_search.hpp"

namespace moonbeam {
namespace {

Level without_time_limit(Level level) {
    level.time_limit = 0;
    return level;
}

// A piece may start where no move could put it back.
bool can_all_be_put_back(const Puzzle& puzzle) {
    Placements placements(puzzle.level());
    return std::ranges::none_of(puzzle.pieces(), [&](const Puzzle::Piece& piece) {
        return static_cast<bool>(placements.fault_of(piece.object));
    });
}

// If the player puts all pieces back and waits, only the latches still tell of what went before. So there is
// no lock-out if the level can be won from there, with each set of latches that a play can turn on.
class LockOutSearch {
public:
    LockOutSearch(const Puzzle& puzzle, const Win& known, Meter& meter)
        : puzzle_(without_time_limit(puzzle.level())),
          meter_(meter),
          questions_(puzzle_),
          landmarks_(puzzle_),
          trials_(make_trials(puzzle_, meter.effort())),
          known_(steps_of(known.moves)),
          known_wait_(known.won_at + ticks_per_second) {
        for (const WinStep& step : known.steps) questions_.suggest(step.arrangement);
        questions_.suggest(known.arrangement);
    }

    Possibility run() {
        const SwitchSet latches = puzzle_.latches();
        bool is_sure = !is_restless(puzzle_) && can_all_be_put_back(puzzle_);
        for (SwitchSet latched = is_sure ? 0 : 1; latched <= latches; ++latched) {
            if ((latched & ~latches) != 0) continue;
            // One hard case must leave work for the others.
            last_work_ =
                meter_.done() + (meter_.effort().work - std::min(meter_.effort().work, meter_.done())) / 2;
            const std::optional<std::set<SwitchSet>> states = states_at_rest(latched);
            const auto is_won_as_known = [&](SwitchSet on) { return wins_as_known(on); };
            if (states && std::ranges::all_of(*states, is_won_as_known)) continue;
            PlayProof reaching(questions_, {.latched = latched});
            const std::optional<Plan> plan = finish(reaching);
            if (reaching.has_proved_none()) continue;
            if (states && std::ranges::all_of(*states, [&](SwitchSet on) { return can_win(on); })) continue;
            is_sure = false;
            if (std::optional<Possibility> shown = plan ? lock_out_by(*plan, latched) : std::nullopt)
                return *shown;
        }
        return {is_sure ? Possibility::Answer::no : Possibility::Answer::unknown};
    }

private:
    bool has_work_left() { return meter_.done() < last_work_ && !meter_.cancelled(); }

    std::optional<Plan> finish(PlayProof& proof) {
        std::optional<Plan> plan;
        while (!proof.finished() && has_work_left()) plan = proof.advance(meter_);
        return plan;
    }

    /// The switches that may be on after such a wait. Nothing if one that lingers may be running out.
    std::optional<std::set<SwitchSet>> states_at_rest(SwitchSet latched) {
        std::set<SwitchSet> states;
        for (SwitchSet on = 0; on >> puzzle_.switches().size() == 0; ++on) {
            if ((on & puzzle_.latches()) != latched) continue;
            const SwitchSet lit = Playthrough(puzzle_, meter_, on).switches_lit() & ~puzzle_.latches();
            if (!states.empty() && ((*states.begin() ^ lit) & puzzle_.lingering()) != 0) return std::nullopt;
            states.insert(latched | lit);
        }
        return states;
    }

    // A move at the very first tick would escape the rule on a gate's lag.
    Playthrough under_way(SwitchSet on) {
        Playthrough play(puzzle_, meter_, on);
        play.run_towards(0, meter_);
        return play;
    }

    bool wins_as_known(SwitchSet on) {
        Playthrough play = under_way(on);
        for (const Step& step : known_) {
            play.run_to(step.tick + 1, meter_);
            if (!play.make(step.moves, meter_)) return false;
        }
        play.run_to(known_wait_, meter_);
        return play.game().won_at().has_value();
    }

    bool can_win(SwitchSet on) {
        if (wins_as_known(on)) return true;
        PlaySearch search(questions_, landmarks_, under_way(on), std::nullopt,
                          mixed(meter_.effort().seed, on));
        while (!search.has_proved_none() && has_work_left()) {
            if (search.advance(trials_, meter_)) return true;
        }
        return false;
    }

    std::optional<Possibility> lock_out_by(Plan plan, SwitchSet latched) {
        // It is to be watched, so the steps come a second apart where that does no harm.
        for (const Tick pause : {ticks_per_second, Tick{0}}) {
            for (Tick tick = 0; PlannedStep & step : plan)
                step.not_before = std::exchange(tick, tick + pause);
            Playthrough play(puzzle_, meter_);
            const std::optional<Steps> steps = play_plan(plan, play, meter_);
            if (!steps) continue;
            wait_for({{.switches_on = latched}}, play, meter_);
            if (play.is_over() || (latched & ~play.switches_on()) != 0) continue;
            PlayProof winning(questions_, {.first_on = play.switches_on()});
            finish(winning);
            if (winning.has_proved_none())
                return Possibility{Possibility::Answer::yes, moves_of(*steps), play.game().tick()};
        }
        return std::nullopt;
    }

    Puzzle puzzle_;
    Meter& meter_;
    StillQuestions questions_;
    Landmarks landmarks_;
    Trials trials_;
    Steps known_;
    Tick known_wait_;
    std::size_t last_work_ = 0;
};

}  // namespace

Possibility find_lock_out(const Puzzle& puzzle, const Win& known, Meter& meter) {
    if (puzzle.switches().size() > most_proved_switches) return {};
    return LockOutSearch(puzzle, known, meter).run();
}

}  // namespace moonbeam
