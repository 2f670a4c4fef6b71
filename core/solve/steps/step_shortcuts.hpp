#pragma once

#include <deque>

#include "core/solve/plays/stepped_win.hpp"
#include "core/solve/steps/plan_search.hpp"
#include "core/solve/steps/play_proof.hpp"
#include "core/solve/steps/possibility.hpp"

namespace moonbeam {

/// Looks for shortcuts among plays in several steps, and tries to prove that there are none, by turns.
class StepShortcutSearch {
public:
    /// `found` is kept as by `list_shortcut`.
    StepShortcutSearch(const Puzzle& puzzle, const Win& intended, const Effort& effort,
                       std::vector<Shortcut>& found);

    /// Lists what is left of the moves when they are boiled down, if that wins and is a shortcut.
    void try_out(std::span<const Move> moves, Meter& meter);
    /// The same for a win that has its leeways.
    void consider(const Win& win);
    /// Does a few milliseconds of work, or more if it comes upon a win.
    void advance(Meter& meter);

    bool has_proved_none() const;
    /// Whether it has, and has no other question left either.
    bool finished() const { return has_proved_none() && patterns_.empty(); }
    bool is_hopeful() const { return !doubt_ && (!proof_ || proof_->is_hopeful()); }
    /// What stands in the way of a proof, for as long as there is none.
    Obstacle obstacle() const { return doubt_.value_or(proof_ ? proof_->obstacle() : Obstacle{}); }
    std::size_t cases() const { return questions_.cases(); }
    /// Whether a win can take fewer steps than the intended one.
    const Possibility& skipped_step() const { return skipped_step_; }

private:
    bool may_prove_none() const { return found_.empty() && !doubt_; }
    void add_patterns_for(const WinPattern& pattern);
    /// Whether ruling it out is a part of the proof that there is no shortcut.
    bool is_needed(const PlayPattern& pattern) const { return !pattern.most_steps || counts_steps(); }
    bool counts_steps() const { return wanted_.least_steps > 0; }
    bool would_be_news(const Forecast& forecast) const;
    void note_steps(const Win& win);
    void try_out(const Plan& plan, Meter& meter);
    void prove(Meter& meter);
    void explore(Meter& meter);

    const Puzzle& puzzle_;
    PlayShortcuts wanted_;
    std::size_t intended_steps_;
    std::vector<Shortcut>& found_;
    Possibility skipped_step_;
    Trials trials_;

    StillQuestions questions_;
    std::deque<PlayPattern> patterns_;  ///< Those that are left. The proof is about the first.
    std::optional<PlayProof> proof_;
    std::size_t proof_began_at_ = 0;  ///< As counted by `proving_work_`.
    std::size_t put_off_ = 0;         ///< How many at the back have had a first look.
    std::optional<Obstacle> doubt_;

    Landmarks landmarks_;
    std::deque<PlanSearch> searches_;
    std::size_t turn_ = 0;
    std::size_t proving_work_ = 0;
    std::size_t exploring_work_ = 0;
    std::size_t playing_work_ = 0;
};

}  // namespace moonbeam
