#include "core/solve/steps/relay.hpp"

namespace moonbeam {
namespace {

class RelayClock {
public:
    explicit RelayClock(Trial& trial)
        : trial_(trial), stride_(std::max<Tick>(1, longest_hold(trial.puzzle().level()) / looks_at_a_hold)) {}

    Tick stride() const { return stride_; }

    bool meets_goals(Arrangement arrangement, Tick tick) {
        arrangement.moment = tick;
        return trial_.light_of(arrangement).meets_goals();
    }

    /// How far from `tick` towards `limit` it goes on doing so.
    Tick lasts(const Arrangement& arrangement, Tick tick, Tick limit) {
        const Tick way = limit < tick ? -stride_ : stride_;
        while (std::abs(limit - tick) >= stride_ && meets_goals(arrangement, tick + way)) tick += way;
        return tick;
    }

private:
    static constexpr Tick looks_at_a_hold = 24;

    Trial& trial_;
    Tick stride_;
};

}  // namespace

std::optional<Plan> relay_from(const Arrangement& first, std::span<const Arrangement> spares, Trial& trial,
                               const Landmarks& landmarks, Dice& dice) {
    constexpr std::size_t most_legs_of_the_relay = 12;
    constexpr std::size_t changes_tried = 150;
    const Puzzle& puzzle = trial.puzzle();
    RelayClock clock(trial);
    // What moves has mostly been there before, and a player would not wait for a later round.
    Tick seen = first.moment % (4 * clock.stride());
    while (seen < first.moment && !clock.meets_goals(first, seen)) seen += 4 * clock.stride();
    Tick handover = clock.lasts(first, seen, 0);
    const Tick full = handover + longest_hold(puzzle.level());
    Tick end = clock.lasts(first, seen, full + clock.stride());
    Plan plan{{first}};
    std::vector<BeamStretch> stretches;
    while (end < full) {
        if (plan.size() == most_legs_of_the_relay) return std::nullopt;
        Arrangement now = plan.back().arrangement;
        now.moment = end + clock.stride();
        list_stretches(puzzle, trial.light_of(now), stretches);
        std::optional<PlannedStep> best;
        Tick best_end = end;
        Tick best_worth = 0;
        for (std::size_t i = 0; i < spares.size() + changes_tried; ++i) {
            Arrangement next = now;
            if (i < spares.size()) {
                next.poses = spares[i].poses;
            } else {
                const std::size_t changed = change_a_piece(puzzle, landmarks, stretches, next, dice);
                trial.arrange(next);
                if (!trial.may_become_legal(changed)) continue;
            }
            if (!clock.meets_goals(next, end)) continue;
            const Tick until = clock.lasts(next, end, full + clock.stride());
            if (until == end) continue;
            // While both do, the player may change over.
            const Tick since = clock.lasts(next, end, handover);
            const Tick worth = until - end + std::min(end - since, least_fair_ticks);
            if (worth <= best_worth) continue;
            best = {std::move(next), (since + end) / 2};
            best_end = until;
            best_worth = worth;
        }
        if (!best) return std::nullopt;
        handover = best->not_before;
        end = best_end;
        plan.push_back(std::move(*best));
    }
    return plan;
}

}  // namespace moonbeam
