#include "core/check/health.hpp"

#include <fmt/core.h>

namespace moonbeam {

std::string Health::headline() const {
    if (result != SolveResult::solved)
        return result == SolveResult::impossible ? "impossible" : "no win found";
    if (shortcuts > 0)
        return fmt::format("{}{} shortcut{}", shortcuts, shortcuts == most_shortcuts ? "+" : "",
                           shortcuts == 1 ? "" : "s");
    return too_tight ? "too tight" : "solved";
}

Health health_of(const Analysis& analysis) {
    return {analysis.is_solvable() ? SolveResult::solved : analysis.solving.result, analysis.shortcuts.size(),
            !analysis.too_tight().empty(),
            analysis.intended ? std::optional(analysis.difficulty) : std::nullopt};
}

std::string win_text(const Puzzle& puzzle, const Win& win) {
    return fmt::format("{} piece{}: {}", win.moves.size(), win.moves.size() == 1 ? "" : "s",
                       route_text(puzzle, win.route));
}

std::vector<Problem> deep_problems(const Analysis& analysis) {
    const Puzzle& puzzle = *analysis.puzzle;
    std::vector<Problem> problems;
    if (is_sandbox(puzzle.level())) return problems;
    if (health_of(analysis).result == SolveResult::impossible) {
        problems.push_back({Severity::error, {}, "it cannot be won: every case was tried"});
    } else if (!analysis.is_solvable()) {
        problems.push_back({Severity::warning,
                            {},
                            fmt::format("no win was found. {}",
                                        puzzle.is_timed() ? timed_moves_note : "There may still be one.")});
    }
    for (const Shortcut& shortcut : analysis.shortcuts)
        problems.push_back({Severity::warning, {}, "it has a shortcut with " + win_text(puzzle, shortcut)});
    for (const Leeway& leeway : analysis.too_tight())
        problems.push_back({Severity::warning, puzzle.authored(leeway.freedom.piece).id,
                            "it needs finer aim than a mouse gives: it " + leeway_text(leeway)});
    return problems;
}

}  // namespace moonbeam
