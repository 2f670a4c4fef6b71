#include "core/check/health.hpp"

#include <fmt/format.h>

#include "core/check/step_texts.hpp"
#include "core/level/count_of.hpp"
#include "core/level/intent.hpp"
#include "core/solve/prove/reach/reach.hpp"
#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam {
namespace {

std::string rough_count(std::size_t count) {
    constexpr std::size_t thousand = 1000;
    if (count >= thousand * thousand) return fmt::format("{:.1f} million", static_cast<double>(count) / 1e6);
    return count >= thousand ? fmt::format("{},000", count / thousand) : std::to_string(count);
}

bool is_won_without_a_move(const Analysis& analysis) {
    const auto is_idle = [](const Win& win) { return win.moves.empty(); };
    return (analysis.intended && is_idle(*analysis.intended)) ||
           (analysis.solving.win && is_idle(*analysis.solving.win)) ||
           std::ranges::any_of(analysis.shortcuts, is_idle);
}

// "with fewer pieces or by another route", as far as the listed shortcuts do so.
std::string what_shortcuts_save(const Analysis& analysis) {
    const Win& meant = *analysis.intended;
    std::vector<std::string_view> found;
    const auto note = [&](std::string_view words, const auto& holds_for) {
        if (std::ranges::any_of(analysis.shortcuts, holds_for)) found.push_back(words);
    };
    note("with fewer pieces", [&](const Win& win) { return win.pieces() < meant.pieces(); });
    note("in fewer steps", [&](const Win& win) { return win.step_count() < meant.step_count(); });
    note("by another route", [&](const Win& win) { return win.route != meant.route; });
    return found.empty() ? "in a way that is not meant" : fmt::format("{}", fmt::join(found, " or "));
}

std::string text_on_shortcuts(const Analysis& analysis) {
    const Puzzle& puzzle = *analysis.puzzle;
    const std::vector<std::string> broken = broken_intent(puzzle, *analysis.intended);
    if (analysis.intended_is_stored && !broken.empty())
        return fmt::format("The stored solution itself breaks what every win must do: it {}.",
                           fmt::join(broken, " and "));
    const std::string text = has_intent(puzzle.level())
                                 ? fmt::format("Not every win {}.", fmt::join(stated_intent(puzzle), " and "))
                                 : "It can be won " + what_shortcuts_save(analysis) + ".";
    return std::ranges::all_of(analysis.shortcuts, &Shortcut::is_too_fine)
               ? text +
                     " All that was found is too fine for any hand, though a wider shortcut is not ruled out."
               : text;
}

std::string text_on_proof(const Analysis& analysis) {
    const Level& level = analysis.puzzle->level();
    const std::string claim =
        has_intent(level)
            ? fmt::format(
                  "every win {}. Only what the level states counts, so any win that does so is allowed",
                  fmt::join(stated_intent(*analysis.puzzle), " and "))
            : "no win moves fewer pieces or takes another route";
    return "It is proved that " + claim + "." +
           (has_motion(level)
                ? " That covers steering: a piece or a way counts if it is used at any moment while the "
                  "houses fill."
                : "");
}

}  // namespace

std::string Health::headline() const {
    if (result != SolveResult::solved)
        return result == SolveResult::impossible ? "impossible" : "no win found";
    if (needs_no_move) return "needs no move";
    const std::string_view more = shortcuts == most_shortcuts ? "+" : "";
    if (has_open_choice) return fmt::format("{}{} routes", shortcuts + 1, more);
    if (shortcuts > 0) return fmt::format("{}{} shortcut{}", shortcuts, more, shortcuts == 1 ? "" : "s");
    if (verdict == ShortcutVerdict::proved) return too_tight ? "proved, too tight" : "proved";
    return too_tight ? "too tight" : "not proved";
}

Health health_of(const Analysis& analysis) {
    const auto answer_of = [](const std::optional<Possibility>& asked) {
        return asked ? std::optional(asked->answer) : std::nullopt;
    };
    const bool needs_no_move = is_won_without_a_move(analysis);
    std::optional<ShortcutVerdict> verdict = analysis.verdict();
    if (needs_no_move && verdict == ShortcutVerdict::proved) verdict = ShortcutVerdict::unproved;
    return {analysis.is_solvable() ? SolveResult::solved : analysis.solving.result,
            analysis.shortcuts.size(),
            !analysis.is_fair(),
            analysis.precision,
            verdict,
            analysis.has_open_choice(),
            verdict_text(analysis),
            analysis.thinking,
            needs_no_move,
            answer_of(analysis.skipped_step),
            answer_of(analysis.lock_out)};
}

std::string verdict_text(const Analysis& analysis) {
    if (!analysis.is_solvable())
        return analysis.solving.result == SolveResult::impossible
                   ? "It cannot be won: " + why_impossible(*analysis.puzzle) + "."
                   : "No win was found, though there may be one.";
    if (is_won_without_a_move(analysis)) return "It is won without a move, so there is no puzzle to prove.";
    const Level& level = analysis.puzzle->level();
    if (analysis.has_open_choice())
        return "It can be won in several ways. A stored solution that wins would say which is meant.";
    if (!analysis.shortcuts.empty()) return text_on_shortcuts(analysis);
    if (analysis.is_proved) return text_on_proof(analysis);
    return fmt::format("A shortcut is not ruled out, because {}. None was found in {} tries.",
                       obstacle_text(level, analysis.obstacle), rough_count(analysis.tries));
}

std::string why_impossible(const Puzzle& puzzle) {
    const Level& level = puzzle.level();
    if (is_sandbox(level)) return "it needs a light and a house";
    if (longest_hold(level) > deadline_of(level).value_or(max_tick))
        return "its time limit is shorter than a house's hold";
    const std::optional<ObjectIndex> goal = goal_out_of_reach(level);
    return goal ? fmt::format("{} is shut off from the light that it needs", level.objects[*goal].id)
                : "every case was covered";
}

std::string shortcut_remarks(const Puzzle& puzzle, const Shortcut& shortcut) {
    std::string text;
    for (const std::string& broken : broken_intent(puzzle, shortcut)) text += "It " + broken + ". ";
    const auto tightest = std::ranges::min_element(shortcut.leeways, {}, &Leeway::pixels);
    if (tightest != shortcut.leeways.end())
        text += fmt::format(
            "{}{} {}. ",
            tightest->pixels < least_playable_pixels ? "It is too fine for any hand: " : "At its tightest, ",
            leeway_name(puzzle, shortcut, *tightest), leeway_text(*tightest));
    for (std::size_t step = 0; step < shortcut.steps.size(); ++step) {
        const TimeLeeway time = shortcut.steps[step].time.value_or(TimeLeeway{});
        if (!time.has_deadline || time.width() > shortcut.tightest_ticks()) continue;
        text += fmt::format(
            "{} {} {}. ", time.width() < least_playable_ticks ? "It is too quick for any hand: step" : "Step",
            step + 1, time_leeway_text(puzzle, time));
        break;
    }
    if (!text.empty()) text.pop_back();
    return text;
}

std::optional<std::string> star_fault(const Analysis& analysis) {
    const Level& level = analysis.puzzle->level();
    const std::optional<std::size_t>& fewest = analysis.fewest;
    if (!fewest || !level.star_pieces || level.star_pieces->x >= static_cast<double>(*fewest))
        return std::nullopt;
    return fmt::format("three stars are out of reach: they allow {} of the {} pieces that it takes",
                       level.star_pieces->x, *fewest);
}

std::string solutions_text(const SolutionCount& count) {
    const std::string solutions = count_of(count.found.size(), "solution");
    return count.is_all ? "It has exactly " + solutions + "."
                        : "It has at least " + solutions + ". The counting stopped early.";
}

std::string win_text(const Puzzle& puzzle, const Win& win) {
    return fmt::format("{}{}: {}", count_of(win.pieces(), "piece"),
                       win.steps.empty() ? "" : " in " + count_of(win.steps.size(), "step"),
                       route_text(puzzle, win.route));
}

std::vector<Problem> deep_problems(const Analysis& analysis) {
    const Puzzle& puzzle = *analysis.puzzle;
    std::vector<Problem> problems;
    if (is_sandbox(puzzle.level())) return problems;
    if (health_of(analysis).result == SolveResult::impossible) {
        problems.push_back({Severity::error, {}, "it cannot be won: " + why_impossible(puzzle)});
    } else if (!analysis.is_solvable()) {
        problems.push_back(level_warning("no win was found. There may still be one."));
    }
    for (const Shortcut& shortcut : analysis.shortcuts)
        problems.push_back(level_warning("it has a shortcut with " + win_text(puzzle, shortcut) +
                                         (shortcut.is_too_fine() ? " (too fine for any hand)" : "")));
    if (const std::optional<std::string> fault = star_fault(analysis))
        problems.push_back(level_warning(*fault));
    for (const Leeway& leeway : analysis.too_tight())
        problems.push_back({Severity::warning, puzzle.authored(leeway.freedom.piece).id,
                            "it needs finer aim than a mouse gives: it " + leeway_text(leeway)});
    for (const std::size_t step : analysis.too_quick())
        problems.push_back(
            level_warning(fmt::format("step {} leaves a player too little time: it {}", step + 1,
                                      time_leeway_text(puzzle, *analysis.intended->steps[step].time))));
    if (analysis.lock_out && analysis.lock_out->is_shown())
        problems.push_back(level_warning("a player can lock themselves out for good: nothing wins after " +
                                         steps_text(analysis.lock_out->moves)));
    return problems;
}

}  // namespace moonbeam
