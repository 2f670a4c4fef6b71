#pragma once

#include "core/solve/plays/plan.hpp"
#include "core/solve/steps/still_questions.hpp"

namespace moonbeam {

/// One sort of play. It has all that is set here, so with nothing set it is any play that wins.
struct PlayPattern {
    std::vector<std::size_t> frozen;  ///< The pieces that it never moves.
    WinPattern light;                 ///< What its route lacks. The pieces that this counts are not read.
    std::optional<std::size_t> most_steps;
    SwitchSet first_on = 0;
    /// Then it need not win, but has to turn on just these latches.
    std::optional<SwitchSet> latched;
};

/// Proves that there is no play of a pattern, or gives a plan for one.
///
/// A play is a path through the sets of switches that are on. From one set to the next, one arrangement has
/// to light what comes on, with the gates as they stand, and a switch that lingers may run out at any time.
/// The proof takes every such question to have the answer yes until it knows better, and asks only those on
/// the cheapest path that is left.
class PlayProof {
public:
    PlayProof(StillQuestions& questions, PlayPattern pattern);

    /// Does a few milliseconds of work. If it ends with a path, it may give a plan, which need not work.
    std::optional<Plan> advance(Meter& meter);

    bool finished() const { return finished_; }
    bool has_proved_none() const { return finished_ && !doubt_; }
    bool is_hopeful() const;
    /// What stands in the way of a proof, for as long as there is none.
    Obstacle obstacle() const;

private:
    /// A moment of a play. The last two count only where the steps are limited.
    struct Stage {
        SwitchSet on = 0;
        SwitchSet lit_in_step = 0;
        std::size_t step = 0;

        bool operator<(const Stage& other) const {
            return std::tie(on, lit_in_step, step) < std::tie(other.on, other.lit_in_step, other.step);
        }
    };
    struct Link {
        Stage from;
        std::vector<StillQuestion> needs;
    };

    /// What it takes to light `goals` at a stage. Nothing if that is ruled out.
    std::optional<Link> link_from(const Stage& stage, SwitchSet goals) const;
    std::optional<std::vector<Link>> cheapest_path(Meter& meter) const;
    std::optional<Plan> plan_along_path() const;

    StillQuestions& questions_;
    const Puzzle& puzzle_;
    PlayPattern pattern_;
    std::size_t scope_of_switches_ = 0;
    std::size_t scope_of_win_ = 0;
    std::vector<SwitchSet> same_gates_;  ///< For each set of switches, the first that works the same gates.
    SwitchSet lit_at_start_ = ~SwitchSet{0};
    bool asks_with_live_gates_ = false;

    std::optional<std::vector<Link>> path_;
    std::vector<StillQuestion> asked_;  ///< Those of the path.
    bool finished_ = false;
    std::optional<Obstacle> doubt_;
};

}  // namespace moonbeam
