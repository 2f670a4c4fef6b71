#include "core/solve/puzzle/shortcuts.hpp"

#include <fmt/format.h>
#include <numeric>

#include "core/level/count_of.hpp"
#include "core/level/intent.hpp"

namespace moonbeam {
namespace {

WinPattern moving_at_most(const Puzzle& puzzle, std::size_t pieces) {
    WinPattern pattern{.counted = std::vector<std::size_t>(puzzle.pieces().size()), .most_moved = pieces};
    std::iota(pattern.counted.begin(), pattern.counted.end(), 0);
    return pattern;
}

bool fits_pattern(const WinPattern& pattern, const Puzzle& puzzle, const Arrangement& win,
                  const Route& route) {
    const auto is_moved = [&](std::size_t piece) { return puzzle.is_moved(win, piece); };
    return std::cmp_less_equal(std::ranges::count_if(pattern.counted, is_moved), pattern.most_moved) &&
           !pattern.rules_out(route);
}

struct Clause {
    WinPattern pattern;
    std::string kept;
    std::string broken;
};

// Twins cannot be told apart by a player, so what is asked of some of them is asked of as many of any.
std::vector<Clause> clauses_of(const Puzzle& puzzle) {
    const Level& level = puzzle.level();
    std::vector<Clause> clauses;
    if (level.least_pieces > 0) {
        const auto least = static_cast<std::size_t>(level.least_pieces);
        clauses.push_back({moving_at_most(puzzle, least - 1), "moves at least " + count_of(least, "piece"),
                           fmt::format("moves fewer than {} pieces", least)});
    }
    for (std::size_t first = 0; first < puzzle.pieces().size(); ++first) {
        if (puzzle.pieces()[first].first_twin != first) continue;
        Clause clause;
        std::size_t asked = 0;
        for (std::size_t piece = first; piece < puzzle.pieces().size(); ++piece) {
            if (puzzle.pieces()[piece].first_twin != first) continue;
            clause.pattern.counted.push_back(piece);
            if (!puzzle.authored(piece).must_be_moved) continue;
            clause.pattern.most_moved = asked++;
            clause.kept += (asked == 1 ? "moves " : " and ") + puzzle.authored(piece).id;
            clause.broken = "does not move " + puzzle.authored(piece).id;
        }
        if (asked > 0) clauses.push_back(std::move(clause));
    }
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        if (!level.objects[i].must_be_passed || !can_be_passed(level.objects[i])) continue;
        const std::vector<ObjectIndex> twins = puzzle.twins_of(i);
        std::vector<std::string_view> marked;
        for (const ObjectIndex twin : twins) {
            if (level.objects[twin].must_be_passed) marked.emplace_back(level.objects[twin].id);
        }
        if (marked.front() != level.objects[i].id) continue;
        const std::string names = fmt::format("{}", fmt::join(marked, " and "));
        clauses.push_back(
            {{.stops = twins, .most_stops = marked.size() - 1},
             "has " + names + " in its route",
             (marked.size() > 1 ? "does not send its light by all of " : "does not send its light by ") +
                 names});
    }
    return clauses;
}

std::array<std::size_t, 3> simplicity(const Route& route, std::size_t steps, std::size_t pieces) {
    std::size_t stops = 0;
    for (const Way& way : route) stops += way.size();
    return {steps, pieces, stops};
}

std::array<std::size_t, 3> simplicity_of(const Shortcut& shortcut) {
    return simplicity(shortcut.route, shortcut.step_count(), shortcut.pieces());
}

}  // namespace

bool WinPattern::rules_out(std::span<const Way> ways) const {
    const auto is_passed = [&](ObjectIndex stop) {
        return std::ranges::any_of(ways, [&](const Way& way) { return std::ranges::count(way, stop) > 0; });
    };
    return (missing_way && std::ranges::count(ways, *missing_way) > 0) ||
           std::cmp_greater(std::ranges::count_if(stops, is_passed), most_stops);
}

bool WantedWins::includes(const Puzzle& puzzle, const Arrangement& win, const Route& route) const {
    return std::ranges::any_of(
        patterns, [&](const WinPattern& pattern) { return fits_pattern(pattern, puzzle, win, route); });
}

std::optional<Arrangement> WantedWins::simplest_form_of(Trial& trial, const Arrangement& win) const {
    return simplest_form_of(trial, win, without_idle_moves(trial, win));
}

std::optional<Arrangement> WantedWins::simplest_form_of(Trial& trial, const Arrangement& win,
                                                        const Arrangement& lean) const {
    const auto is_one = [&](const Arrangement& arrangement) {
        return includes(trial.puzzle(), arrangement, route_of(trial.puzzle(), trial.light_of(arrangement)));
    };
    if (is_one(lean)) return lean;
    return counts_detours && is_one(win) ? std::optional(win) : std::nullopt;
}

std::size_t WantedWins::most_moves(const Puzzle& puzzle) const {
    std::size_t most = 0;
    for (const WinPattern& pattern : patterns)
        most = std::max(most, puzzle.pieces().size() - pattern.counted.size() + pattern.most_moved);
    return most;
}

WantedWins any_win() {
    return {{WinPattern{}}};
}

WantedWins wins_with_at_most(const Puzzle& puzzle, std::size_t pieces) {
    return {{moving_at_most(puzzle, pieces)}};
}

WantedWins shortcuts_of(const Puzzle& puzzle, std::size_t intended_moves, const Route& intended_route) {
    WantedWins wanted;
    for (Clause& clause : clauses_of(puzzle)) wanted.patterns.push_back(std::move(clause.pattern));
    if (!wanted.patterns.empty()) return wanted;
    wanted.counts_detours = false;
    if (intended_moves > 0) wanted.patterns.push_back(moving_at_most(puzzle, intended_moves - 1));
    for (const Way& way : intended_route) wanted.patterns.push_back({way});
    return wanted;
}

std::vector<std::string> stated_intent(const Puzzle& puzzle) {
    std::vector<std::string> stated;
    for (Clause& clause : clauses_of(puzzle)) stated.push_back(std::move(clause.kept));
    return stated;
}

std::vector<std::string> broken_intent(const Puzzle& puzzle, const Arrangement& win, const Route& route) {
    std::vector<std::string> broken;
    for (Clause& clause : clauses_of(puzzle)) {
        if (fits_pattern(clause.pattern, puzzle, win, route)) broken.push_back(std::move(clause.broken));
    }
    return broken;
}

bool is_worth_listing(std::span<const Shortcut> listed, const Route& route, std::size_t steps,
                      std::size_t pieces) {
    const auto is_simpler_than = [&](const Shortcut& other) {
        return simplicity(route, steps, pieces) < simplicity_of(other);
    };
    const auto known = std::ranges::find(listed, route, &Shortcut::route);
    if (known != listed.end()) return is_simpler_than(*known);
    return listed.size() < most_shortcuts || is_simpler_than(listed.back());
}

void list_shortcut(std::vector<Shortcut>& listed, Shortcut shortcut) {
    if (!is_worth_listing(listed, shortcut.route, shortcut.step_count(), shortcut.pieces())) return;
    std::erase_if(listed, [&](const Shortcut& other) { return other.route == shortcut.route; });
    listed.push_back(std::move(shortcut));
    std::ranges::stable_sort(listed, {}, simplicity_of);
    if (listed.size() > most_shortcuts) listed.pop_back();
}

}  // namespace moonbeam
