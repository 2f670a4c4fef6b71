#include "editor/level/view/verdicts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/level/count_of.hpp"
#include "core/level/pose.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/pack/open_pack.hpp"
#include "editor/level/pack/pack_entry.hpp"
#include "editor/shell/folder_listing.hpp"

namespace moonbeam::editor {
namespace {

CardVerdict joint_verdict(const CheckSummary& checks, const Health* health) {
    CardVerdict verdict{checks.status, checks.details, checks.severity};
    if (checks.severity == Severity::error) return verdict;
    if (health == nullptr) {
        verdict.details += ". The solver has not given its verdict.";
        return verdict;
    }
    verdict.health = health;
    verdict.details += ". " + health->explanation;
    if (health->too_tight) verdict.details += " It needs finer aim than a mouse gives.";
    verdict.is_solvers = !checks.severity || !health->is_sound();
    if (verdict.is_solvers) verdict.words = health->headline();
    return verdict;
}

// Nothing where the file's verdict holds for the tab too, and nothing newer is known.
std::optional<CardVerdict> verdict_in_tab(const LevelEditor& editor, const Tab& tab) {
    const Advice* advice = editor.advisor().advice_for(tab.edited());
    // The solver can prove a level whose stored solution the checks are about to fault.
    if (advice != nullptr && advice->health && !tab.canvas.derived().checker().progress()) {
        CardVerdict verdict =
            joint_verdict(summary_of_checks(tab.level(), tab.canvas.problems()), &*advice->health);
        if (verdict.is_solvers && verdict.health->is_sound() && is_proving(editor, tab))
            return CardVerdict{"proving…", "No shortcut has been found so far, and the proof goes on."};
        if (tab.document().unsaved()) verdict.details += " This is with its unsaved changes.";
        return verdict;
    }
    if (!tab.document().unsaved() && !tab.document().previewing()) return std::nullopt;
    if (editor.advisor().progress_for(tab.edited()))
        return CardVerdict{"checking…", "The solver is looking at its unsaved changes."};
    return CardVerdict{"unsaved changes", "The solver judges unsaved changes while their level is in view."};
}

std::size_t pieces_left_elsewhere(const Level& level, std::span<const Move> moves) {
    std::map<std::string, std::vector<Move>> by_piece;
    for (const Move& move : in_tick_order(moves)) by_piece[move.object].push_back(move);
    std::size_t count = 0;
    for (const Object& start : level.objects) {
        const auto own = by_piece.find(start.id);
        if (own == by_piece.end()) continue;
        Object end = start;
        for (const Move& move : own->second) apply_move(end, move);
        if (move_between(start, end)) ++count;
    }
    return count;
}

std::size_t leading_errors(std::span<const Problem> problems) {
    return static_cast<std::size_t>(std::ranges::find(problems, Severity::warning, &Problem::severity) -
                                    problems.begin());
}

}  // namespace

bool is_proving(const LevelEditor& editor, const Tab& tab) {
    const Advice* advice = editor.advisor().advice_for(tab.edited());
    return advice != nullptr && advice->goes_on && advice->has_proof_in_sight &&
           editor.advisor().progress_for(tab.edited());
}

bool stored_solution_loses(const Level& level, const Advice& advice) {
    return !level.solution.empty() && !advice.intended_is_stored;
}

CardVerdict card_verdict(const LevelEditor& editor, const PackEntry& entry) {
    for (Tab* tab : editor.tabs()) {
        if (!is_same_file(tab->file.path, entry.path)) continue;
        if (std::optional<CardVerdict> verdict = verdict_in_tab(editor, *tab)) return *verdict;
        // The pack notices a save only a moment later.
        std::error_code error;
        if (std::filesystem::last_write_time(entry.path, error) != entry.read_at)
            return {"reading…", "Its file has just changed."};
    }
    return joint_verdict({entry.severity, entry.status, entry.details}, editor.advisor().health_of(entry));
}

std::string playtest_win_text(const Level& level, std::span<const Move> moves) {
    const std::string text = fmt::format("Solved. Stars count the pieces that end up moved: {}",
                                         pieces_left_elsewhere(level, moves));
    if (level.solution.empty()) return text + ". No solution is stored.";
    return fmt::format("{} here, {} in the stored solution.", text,
                       pieces_left_elsewhere(level, level.solution));
}

LevelProblems::LevelProblems(const LevelEditor& editor)
    : editor_(editor),
      advice_(editor.advisor().advice_for(editor.tab()->edited())),
      of_checks_(editor.tab()->canvas.problems()),
      of_solver_(advice_ != nullptr ? std::span<const Problem>(advice_->problems)
                                    : std::span<const Problem>()),
      errors_of_checks_(leading_errors(of_checks_)),
      errors_of_solver_(leading_errors(of_solver_)) {}

std::size_t LevelProblems::size() const {
    const Tab& tab = *editor_.tab();
    return of_checks_.size() + of_solver_.size() + tab.picture_problems.size() + tab.file.warnings.size();
}

Problem LevelProblems::operator[](std::size_t index) const {
    const Tab& tab = *editor_.tab();
    for (const std::span<const Problem> part :
         {of_checks_.first(errors_of_checks_), of_solver_, of_checks_.subspan(errors_of_checks_),
          std::span<const Problem>(tab.picture_problems)}) {
        if (index < part.size()) return part[index];
        index -= part.size();
    }
    const FileError& warning = tab.file.warnings.at(index);
    return {Severity::warning, warning.object, FileError{warning.cause, warning.line}.detail()};
}

std::string LevelProblems::text_for_none() const {
    const Tab& tab = *editor_.tab();
    const bool has_verdict = advice_ != nullptr && advice_->health;
    if (has_verdict && advice_->health->verdict == ShortcutVerdict::proved) return "No problems found.";
    if (has_verdict) return "No problems found, but it is not proved that there is no shortcut (U).";
    if (tab.document().previewing() || editor_.advisor().progress_for(tab.edited()))
        return "The solver has yet to say whether it can be won.";
    return "The solver has not said whether it can be won. Its panel (U) can search.";
}

}  // namespace moonbeam::editor
