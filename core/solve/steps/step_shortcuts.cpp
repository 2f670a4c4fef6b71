#include "core/solve/steps/step_shortcuts.hpp"

namespace moonbeam {
namespace {

// Whether it can make no difference at all which of the two the player takes.
bool are_interchangeable(const Puzzle& puzzle, std::size_t a, std::size_t b) {
    const Object& piece = puzzle.authored(a);
    return puzzle.pieces()[a].first_twin == puzzle.pieces()[b].first_twin && !piece.on_board() &&
           (piece.facts().reflects() || piece.is<Wall>());
}

// Each choice of pieces to leave alone, so that just as many as the pattern allows may be moved.
std::optional<std::vector<std::vector<std::size_t>>> choices_to_freeze(const Puzzle& puzzle,
                                                                       const WinPattern& pattern) {
    constexpr std::size_t most_choices = 256;
    const std::size_t to_freeze =
        pattern.counted.size() - std::min(pattern.counted.size(), pattern.most_moved);
    std::vector<std::vector<std::size_t>> choices(1);
    for (std::size_t left = pattern.counted.size(); const std::size_t piece : pattern.counted) {
        --left;
        std::vector<std::vector<std::size_t>> longer;
        for (std::vector<std::size_t>& frozen : choices) {
            const bool follows_a_frozen_twin = std::ranges::any_of(
                frozen, [&](std::size_t other) { return are_interchangeable(puzzle, other, piece); });
            if (frozen.size() + left >= to_freeze && !follows_a_frozen_twin) longer.push_back(frozen);
            if (frozen.size() < to_freeze) longer.emplace_back(std::move(frozen)).push_back(piece);
        }
        choices = std::move(longer);
        if (choices.size() > most_choices) return std::nullopt;
    }
    return choices;
}

}  // namespace

StepShortcutSearch::StepShortcutSearch(const Puzzle& puzzle, const Win& intended, const Effort& effort,
                                       std::vector<Shortcut>& found)
    : puzzle_(puzzle),
      wanted_(puzzle, intended),
      intended_steps_(intended.step_count()),
      found_(found),
      trials_(make_trials(puzzle, effort)),
      questions_(puzzle),
      landmarks_(puzzle) {
    questions_.suggest(puzzle.start());
    questions_.suggest(intended.arrangement);
    for (const WinStep& step : intended.steps) questions_.suggest(step.arrangement);
    // The other proofs cover such a win, and this search only adds its finds.
    if (is_judged_in_steps(puzzle, intended)) {
        for (const WinPattern& pattern : wanted_.wins.patterns) add_patterns_for(pattern);
    } else {
        doubt_ = {Obstacle::Cause::timing};
    }
    const std::size_t pieces = puzzle.pieces().size();
    const auto search = [&](std::size_t most_pieces, std::size_t most_steps) -> PlanSearch& {
        return searches_.emplace_back(puzzle, landmarks_, most_pieces,
                                      Stepping{std::min(most_steps, most_planned_steps)},
                                      mixed(effort.seed, searches_.size()));
    };
    search(pieces, intended_steps_ + 2).start_from(intended, trials_.front());
    if (intended.pieces() > 1) search(intended.pieces() - 1, most_planned_steps);
    if (intended_steps_ < 2) return;
    search(pieces, intended_steps_ - 1);
    // The stages of such a proof grow with the steps.
    if (intended_steps_ > most_planned_steps) {
        if (counts_steps()) doubt_ = {Obstacle::Cause::timing};
        return;
    }
    patterns_.insert(counts_steps() ? patterns_.begin() : patterns_.end(),
                     {.most_steps = intended_steps_ - 1});
}

void StepShortcutSearch::add_patterns_for(const WinPattern& pattern) {
    const auto choices = choices_to_freeze(puzzle_, pattern);
    if (!choices) {
        doubt_ = {Obstacle::Cause::many_cases};
        return;
    }
    const auto is_in_the_tray = [&](std::size_t piece) { return !puzzle_.authored(piece).on_board(); };
    for (const std::vector<std::size_t>& frozen : *choices) {
        if (!puzzle_.level().use_whole_tray || std::ranges::none_of(frozen, is_in_the_tray))
            patterns_.push_back({frozen, pattern});
    }
}

bool StepShortcutSearch::has_proved_none() const {
    return may_prove_none() &&
           std::ranges::none_of(patterns_, [&](const PlayPattern& pattern) { return is_needed(pattern); });
}

bool StepShortcutSearch::would_be_news(const Forecast& forecast) const {
    if (forecast.steps < intended_steps_ && !skipped_step_.is_shown()) return true;
    const std::size_t pieces = puzzle_.pieces_moved(forecast.footprint);
    // A plan mostly has steps and moves to spare, and would be boiled down to what is known.
    const auto is_within_it = [&](const Shortcut& known) {
        return known.step_count() <= forecast.steps && known.pieces() <= pieces &&
               std::includes(forecast.route.begin(), forecast.route.end(), known.route.begin(),
                             known.route.end());
    };
    return wanted_.includes(puzzle_, forecast.footprint, forecast.route, forecast.steps) &&
           is_worth_listing(found_, forecast.route, forecast.steps, pieces) &&
           std::ranges::none_of(found_, is_within_it);
}

void StepShortcutSearch::note_steps(const Win& win) {
    if (win.step_count() < intended_steps_ && !skipped_step_.is_shown())
        skipped_step_ = {Possibility::Answer::yes, win.moves, win.won_at};
}

void StepShortcutSearch::consider(const Win& win) {
    note_steps(win);
    if (wanted_.includes(puzzle_, win)) list_shortcut(found_, win);
}

void StepShortcutSearch::try_out(std::span<const Move> moves, Meter& meter) {
    std::optional<Win> win = lean_win(trials_.front(), moves, meter);
    if (!win) return;
    note_steps(*win);
    if (wanted_.includes(puzzle_, *win) &&
        is_worth_listing(found_, win->route, win->step_count(), win->pieces()))
        list_shortcut(found_, with_leeways(trials_.front(), std::move(*win), meter));
}

void StepShortcutSearch::try_out(const Plan& plan, Meter& meter) {
    if (const std::optional<Steps> steps = winning_ticks_for(plan, Playthrough(puzzle_, meter), meter))
        try_out(moves_of(*steps), meter);
}

void StepShortcutSearch::prove(Meter& meter) {
    // A hard pattern must not hide the plan that another one gives at once, so each gets a short look first.
    constexpr std::size_t work_of_a_first_look = 4000;
    const std::size_t before = meter.done();
    if (!proof_) {
        proof_.emplace(questions_, patterns_.front());
        proof_began_at_ = proving_work_;
    }
    const std::optional<Plan> plan = proof_->advance(meter);
    meter.add(1);
    if (proof_->finished()) {
        if (proof_->has_proved_none() && patterns_.front().most_steps && !skipped_step_.is_shown())
            skipped_step_.answer = Possibility::Answer::no;
        if (!proof_->has_proved_none() && is_needed(patterns_.front()) && !doubt_)
            doubt_ = proof_->obstacle();
        proof_.reset();
        patterns_.pop_front();
    } else if ((may_prove_none() || !patterns_.front().most_steps) &&
               patterns_.size() > std::max<std::size_t>(1, put_off_) &&
               proving_work_ > proof_began_at_ + work_of_a_first_look) {
        proof_.reset();
        patterns_.push_back(patterns_.front());
        patterns_.pop_front();
        ++put_off_;
    }
    if (plan) try_out(*plan, meter);
    proving_work_ += meter.done() - before;
}

void StepShortcutSearch::explore(Meter& meter) {
    const std::size_t before = meter.done();
    // Playing a plan out costs as much as many batches, and must not crowd them out.
    const bool may_play = playing_work_ <= 8 * exploring_work_;
    const std::optional<Plan> plan = searches_[turn_++ % searches_.size()].advance(
        trials_, meter, [&](const Forecast& forecast) { return may_play && would_be_news(forecast); });
    const std::size_t explored = meter.done();
    exploring_work_ += explored - before;
    if (plan) try_out(*plan, meter);
    playing_work_ += meter.done() - explored;
}

void StepShortcutSearch::advance(Meter& meter) {
    const auto is_about_steps = [](const PlayPattern& pattern) { return pattern.most_steps.has_value(); };
    const auto about_steps = std::ranges::find_if(patterns_, is_about_steps);
    // Once there can be no proof, it is the only question that is still worth much work.
    if (!may_prove_none() && about_steps != patterns_.end() && about_steps != patterns_.begin()) {
        proof_.reset();
        std::rotate(patterns_.begin(), about_steps, about_steps + 1);
    }
    const bool has_hope =
        (!proof_ || proof_->is_hopeful()) && (may_prove_none() || about_steps != patterns_.end());
    const std::size_t eighths = has_hope ? 7 : 1;
    if (!patterns_.empty() &&
        8 * proving_work_ <= eighths * (proving_work_ + exploring_work_ + playing_work_)) {
        prove(meter);
    } else {
        explore(meter);
    }
}

}  // namespace moonbeam
