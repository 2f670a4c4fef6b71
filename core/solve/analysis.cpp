#include "core/solve/analysis.hpp"

#include <fmt/core.h>

#include "core/geometry/angle.hpp"
#include "core/level/intent.hpp"
#include "core/solve/plays/stepped_win.hpp"
#include "core/solve/puzzle/leeway.hpp"
#include "core/solve/search/shortcut_search.hpp"
#include "core/solve/steps/lock_out.hpp"
#include "core/solve/steps/step_shortcuts.hpp"
#include "core/solve/steps/step_solver.hpp"

namespace moonbeam {
namespace {

std::vector<std::string> idle_pieces_of(const Analysis& analysis) {
    std::vector<const Win*> wins;
    for (const std::optional<Win>* win : {&analysis.intended, &analysis.solving.win}) {
        if (*win) wins.push_back(&**win);
    }
    for (const Shortcut& shortcut : analysis.shortcuts) wins.push_back(&shortcut);
    const Puzzle& puzzle = *analysis.puzzle;
    std::vector<std::string> idle;
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
        const auto needs = [&](const Win* win) {
            return std::ranges::count(win->moves, puzzle.authored(piece).id, &Move::object) > 0 ||
                   std::ranges::count(win->legs, puzzle.pieces()[piece].object, &Leg::object) > 0;
        };
        if (!puzzle.authored(piece).is<Light>() && std::ranges::none_of(wins, needs))
            idle.push_back(puzzle.authored(piece).id);
    }
    return idle;
}

void try_stored_solution(const Level& level, Meter& meter, Analysis& analysis) {
    Trial trial(*analysis.puzzle);
    analysis.intended = win_of(trial, level.solution, meter);
    analysis.intended_is_stored = analysis.intended.has_value();
    if (analysis.intended) find_other_ranges(trial, *analysis.intended, meter);
}

class Analyser {
public:
    Analyser(const Level& level, const Effort& effort, const AnalysisExtras& extras,
             const std::function<void(const Analysis&)>& report)
        : level_(level),
          extras_(extras),
          report_(report),
          meter_(effort),
          analysis_{std::make_shared<const Puzzle>(level)} {}

    Analysis run() {
        until_stopped([&] {
            if (!level_.solution.empty()) try_stored_solution(level_, meter_, analysis_);
            if (analysis_.intended) try_suspects();
            find_a_win();
            if (!analysis_.intended) return;
            if (extras_.thinks) think();
            look_for_a_lock_out();
            settle();
            if (extras_.counts) count();
        });
        finish();
        analysis_.goes_on = false;
        return std::move(analysis_);
    }

private:
    void tell() const {
        if (report_) report_(analysis_);
    }

    void try_suspects() {
        const Puzzle& puzzle = *analysis_.puzzle;
        analysis_.precision = precision_of(*analysis_.intended);
        if (is_judged_in_steps(puzzle, *analysis_.intended)) {
            steps_.emplace(puzzle, *analysis_.intended, meter_.effort(), analysis_.shortcuts);
            for (const std::vector<Move>& moves : extras_.suspects) {
                if (!meter_.spent()) steps_->try_out(moves, meter_);
            }
        } else {
            rests_on_timing_ = !has_whole_route(puzzle, *analysis_.intended);
            search_.emplace(puzzle, *analysis_.intended, meter_.effort(), analysis_.shortcuts);
            for (const std::vector<Move>& moves : extras_.suspects) {
                search_->try_out(puzzle.after(moves), meter_);
                const auto comes_later = [](const Move& move) { return move.tick > 0; };
                if (may_need_steps(puzzle) && std::ranges::any_of(moves, comes_later) && !meter_.spent())
                    search_->try_out(moves, meter_);
            }
        }
        if (!analysis_.shortcuts.empty()) tell();
    }

    void find_a_win() {
        Effort effort = meter_.effort();
        // With a win in hand, the time is better spent on shortcuts.
        effort.work = analysis_.intended ? std::min(effort.work / 2, usual_analysis_work / 4)
                                         : std::max(effort.work / 2, extras_.work_for_a_proof / 8);
        Meter solving(effort);
        analysis_.solving = solve(*analysis_.puzzle, solving);
        meter_.add(solving.done());
        if (analysis_.intended || !analysis_.solving.win) return;
        analysis_.intended = analysis_.solving.win;
        try_suspects();
    }

    // It has a meter of its own, so that the search for shortcuts is the same with it and without.
    void think() {
        if (rests_on_timing_) return;
        Meter meter(meter_.effort());
        analysis_.thinking = think_through(*analysis_.puzzle, *analysis_.intended, meter);
    }

    // So does this.
    void look_for_a_lock_out() {
        if (search_) return;
        Effort effort = meter_.effort();
        effort.work = std::min(effort.work, usual_analysis_work) / 2;
        Meter meter(effort);
        analysis_.lock_out.emplace();
        analysis_.lock_out = find_lock_out(*analysis_.puzzle, *analysis_.intended, meter);
    }

    bool has_proved_none() const { return search_ ? search_->has_proved_none() : steps_->has_proved_none(); }
    bool is_finished() const { return search_ ? search_->has_proved_none() : steps_->finished(); }
    bool is_open() const { return analysis_.shortcuts.empty() && !has_proved_none(); }
    bool is_proof_in_sight() const {
        return search_ ? search_->prover() == nullptr || search_->prover()->is_hopeful()
                       : steps_->is_hopeful();
    }

    // Where the proof has had to leave out cases that moves in order might win, those are searched too.
    void advance() {
        const Puzzle& puzzle = *analysis_.puzzle;
        const Prover* prover = search_ ? search_->prover() : nullptr;
        if (!steps_ && prover != nullptr && prover->finished() && !rests_on_timing_ && is_open() &&
            may_need_steps(puzzle) && !is_restless(puzzle))
            steps_.emplace(puzzle, *analysis_.intended, meter_.effort(), analysis_.shortcuts);
        if (search_) search_->advance(meter_);
        if (steps_) steps_->advance(meter_);
    }

    void search_on() {
        for (std::size_t told = analysis_.shortcuts.size(); !is_finished() && !meter_.spent();) {
            advance();
            if (std::exchange(told, analysis_.shortcuts.size()) != analysis_.shortcuts.size()) tell();
        }
    }

    void settle() {
        analysis_.stage = Analysis::Stage::shortcuts;
        // The stored solution can break the level's intent too.
        for (const std::optional<Win>& win : {analysis_.intended, analysis_.solving.win}) {
            if (!win) continue;
            if (!search_) {
                steps_->consider(*win);
            } else if (win->steps.empty()) {
                search_->try_out(win->arrangement, meter_);
            } else {
                search_->try_out(win->moves, meter_);
            }
        }
        tell();
        search_on();
        while (is_open() && !meter_.cancelled()) {
            const bool is_hopeful = is_proof_in_sight();
            const std::size_t most = is_hopeful ? extras_.work_for_a_proof : extras_.work_without_proof;
            if (meter_.done() >= most) break;
            finish();
            analysis_.goes_on = true;
            analysis_.has_proof_in_sight = is_hopeful;
            tell();
            meter_.allow(std::min(most, meter_.done() + usual_analysis_work / 2));
            search_on();
        }
    }

    void count() {
        finish();
        search_.reset();
        steps_.reset();
        const bool went_on = std::exchange(analysis_.goes_on, false);
        if (went_on || !analysis_.is_proved) tell();
        Effort effort = meter_.effort();
        effort.work = usual_analysis_work / 2;
        const Puzzle& puzzle = *analysis_.puzzle;
        std::size_t known = puzzle.pieces_moved(analysis_.intended->arrangement);
        for (const Shortcut& shortcut : analysis_.shortcuts)
            known = std::min(known, puzzle.pieces_moved(shortcut.arrangement));
        Meter for_fewest(effort);
        if (!analysis_.fewest) analysis_.fewest = fewest_pieces(*analysis_.puzzle, known, for_fewest);
        // Only arrangements are counted, and not plays.
        if (is_judged_in_steps(puzzle, *analysis_.intended)) return;
        Meter for_solutions(effort);
        analysis_.solutions = count_solutions(*analysis_.puzzle, for_solutions);
        if (analysis_.solutions && !analysis_.solutions->is_all && analysis_.solutions->found.size() < 2)
            analysis_.solutions.reset();
    }

    void finish() {
        analysis_.stage = Analysis::Stage::done;
        analysis_.tries = meter_.done();
        if (rests_on_timing_) analysis_.obstacle = {Obstacle::Cause::timing};
        if (!search_ && !steps_) return;
        analysis_.idle_pieces = idle_pieces_of(analysis_);
        analysis_.is_proved = has_proved_none() && !rests_on_timing_;
        if (!search_) {
            analysis_.obstacle = steps_->obstacle();
            analysis_.cases = steps_->cases();
            if (analysis_.intended->step_count() > 1) analysis_.skipped_step = steps_->skipped_step();
            return;
        }
        // Without an intent, a win with fewer pieces would have been a shortcut.
        if (analysis_.is_proved && !has_intent(level_)) analysis_.fewest = analysis_.intended->moves.size();
        if (search_->prover() == nullptr || rests_on_timing_) return;
        analysis_.obstacle = search_->prover()->obstacle();
        analysis_.cases = search_->prover()->cases();
    }

    const Level& level_;
    const AnalysisExtras& extras_;
    const std::function<void(const Analysis&)>& report_;
    Meter meter_;
    Analysis analysis_;
    std::optional<ShortcutSearch> search_;  ///< Unless the intended win is judged in steps.
    std::optional<StepShortcutSearch> steps_;
    bool rests_on_timing_ = false;
};

}  // namespace

std::optional<Precision> precision_of(const Win& win) {
    std::optional<Precision> precision;
    for (const Leeway& leeway : win.leeways) {
        const double span = leeway.freedom.span.to - leeway.freedom.span.from;
        if (span <= 0 || leeway.freedom.step > 0) continue;
        if (!precision) precision.emplace();
        precision->bits += std::max(0.0, std::log2(span / std::max(leeway.width(), span * 1e-6)));
    }
    return precision;
}

bool has_whole_route(const Puzzle& puzzle, const Win& win) {
    Trial trial(puzzle);
    const Trace& light = trial.light_of(win.arrangement);
    return light.all_houses_lit() && light.is_whole();
}

std::vector<Leeway> Analysis::too_tight() const {
    std::vector<Leeway> tight = intended ? intended->leeways : std::vector<Leeway>{};
    std::erase_if(tight, [](const Leeway& leeway) { return leeway.pixels >= least_fair_pixels; });
    return tight;
}

std::vector<std::size_t> Analysis::too_quick() const {
    std::vector<std::size_t> quick;
    for (std::size_t step = 0; intended && step < intended->steps.size(); ++step) {
        if (intended->steps[step].time.value_or(TimeLeeway{}).width() < least_fair_ticks)
            quick.push_back(step);
    }
    return quick;
}

std::optional<ShortcutVerdict> Analysis::verdict() const {
    if (!is_solvable()) return std::nullopt;
    return !shortcuts.empty() ? ShortcutVerdict::shortcuts
           : is_proved        ? ShortcutVerdict::proved
                              : ShortcutVerdict::unproved;
}

bool Analysis::has_open_choice() const {
    return !shortcuts.empty() && !intended_is_stored && !has_intent(puzzle->level());
}

Analysis analyse(const Level& level, const Effort& effort, const AnalysisExtras& extras,
                 const std::function<void(const Analysis&)>& report) {
    return Analyser(level, effort, extras, report).run();
}

std::string leeway_text(const Leeway& leeway) {
    const Freedom& freedom = leeway.freedom;
    const bool angle = freedom.way == Freedom::Way::angle;
    const int decimals = leeway.width() < 0.03         ? 4
                         : leeway.width() < 0.3        ? 2
                         : angle || leeway.width() < 5 ? 1
                                                       : 0;
    const auto value = [&](double number) {
        return fmt::format("{:.{}f}{}", angle ? wrap_degrees(number) : number, decimals, angle ? "°" : "");
    };
    if (leeway.width() >= freedom.span.to - freedom.span.from + (freedom.wraps() ? 0 : freedom.step))
        return angle ? "wins at any angle" : "wins anywhere";
    const auto range_text = [&](Interval range) {
        return range.from == range.to ? "at " + value(range.from)
                                      : "from " + value(range.from) + " to " + value(range.to);
    };
    constexpr std::size_t most_named = 4;
    const bool is_one_value = leeway.wins.from == leeway.wins.to && leeway.elsewhere.empty();
    std::string text = (is_one_value ? "wins only " : "wins ") + range_text(leeway.wins);
    for (std::size_t i = 0; i < std::min(leeway.elsewhere.size(), most_named); ++i)
        text += ", and " + range_text(leeway.elsewhere[i]);
    if (leeway.elsewhere.size() > most_named)
        text += fmt::format(", and in {} more places", leeway.elsewhere.size() - most_named);
    return text;
}

}  // namespace moonbeam
