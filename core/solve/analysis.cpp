#include "core/solve/analysis.hpp"

#include <fmt/core.h>

#include "core/geometry/angle.hpp"
#include "core/solve/until_cancelled.hpp"

namespace moonbeam {
namespace {

Difficulty difficulty_of(const Win& win) {
    Difficulty difficulty;
    for (const Leeway& leeway : win.leeways) {
        const double span = leeway.freedom.span.to - leeway.freedom.span.from;
        if (span > 0)
            difficulty.bits += std::max(0.0, std::log2(span / std::max(leeway.width(), span * 1e-6)));
    }
    return difficulty;
}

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
            return win->arrangement.poses[piece] != puzzle.start().poses[piece] ||
                   std::ranges::count(win->legs, puzzle.pieces()[piece].object, &Leg::object) > 0;
        };
        if (!puzzle.authored(piece).is<Light>() && std::ranges::none_of(wins, needs))
            idle.push_back(puzzle.authored(piece).id);
    }
    return idle;
}

void try_stored_solution(const Level& level, Meter& meter, Analysis& analysis) {
    Trial trial(*analysis.puzzle);
    analysis.intended = confirmed(trial, analysis.puzzle->after(level.solution), meter);
    analysis.intended_is_stored = analysis.intended.has_value();
    analysis.needs_timed_moves =
        !analysis.intended &&
        play_out(level, level.solution, [&] { return meter.cancelled(); }).value_or(Outcome{}).won_at;
}

}  // namespace

std::vector<Leeway> Analysis::too_tight() const {
    std::vector<Leeway> tight = intended ? intended->leeways : std::vector<Leeway>{};
    std::erase_if(tight, [](const Leeway& leeway) { return leeway.pixels >= least_fair_pixels; });
    return tight;
}

Analysis analyse(const Level& level, const Effort& effort,
                 const std::function<void(const Analysis&)>& report) {
    Analysis analysis{std::make_shared<const Puzzle>(level)};
    const Puzzle& puzzle = *analysis.puzzle;
    Effort half = effort;
    half.work /= 2;
    Meter solving(half);
    if (!level.solution.empty())
        until_cancelled(solving, [&] { try_stored_solution(level, solving, analysis); });
    // With a win in hand, the time is better spent on shortcuts.
    if (analysis.intended) {
        half.work = std::min(half.work, usual_analysis_work / 4);
        solving = Meter(half);
    }
    analysis.solving = solve(puzzle, solving);
    if (!analysis.intended) analysis.intended = analysis.solving.win;
    if (analysis.intended) {
        analysis.difficulty = difficulty_of(*analysis.intended);
        analysis.stage = Analysis::Stage::shortcuts;
        if (report) report(analysis);
        Meter rest(effort);
        rest.add(solving.done());
        analysis.shortcuts = find_shortcuts(puzzle, *analysis.intended, rest, analysis.solving.win);
        analysis.idle_pieces = idle_pieces_of(analysis);
    }
    analysis.stage = Analysis::Stage::done;
    return analysis;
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
    return leeway.wins.from == leeway.wins.to
               ? "wins only at " + value(leeway.wins.from)
               : "wins from " + value(leeway.wins.from) + " to " + value(leeway.wins.to);
}

}  // namespace moonbeam
