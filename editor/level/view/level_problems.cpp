#include "editor/level/view/level_problems.hpp"

#include "editor/level/derived/advisor.hpp"

namespace moonbeam::editor {
namespace {

std::size_t leading_errors(std::span<const Problem> problems) {
    return static_cast<std::size_t>(std::ranges::find(problems, Severity::warning, &Problem::severity) -
                                    problems.begin());
}

}  // namespace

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
