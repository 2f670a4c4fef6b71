#include <fmt/core.h>

#include "app/cli/console.hpp"
#include "app/cli/search_effort.hpp"
#include "core/check/health.hpp"
#include "core/io/document_file.hpp"
#include "core/io/level_file.hpp"
#include "core/io/to_data.hpp"
#include "core/solve/generator.hpp"

namespace moonbeam::cli {
namespace {

void print_moves(const Win& win) {
    for (const Move& move : win.moves)
        print_line(
            fmt::format("  {}{}{}", move.object,
                        move.position ? fmt::format(" to ({}, {})", move.position->x, move.position->y) : "",
                        move.angle ? fmt::format(" at {}°", *move.angle) : ""));
}

void print_solving_text(const Analysis& analysis, const Solving& answer, bool with_shortcuts) {
    const Puzzle& puzzle = *analysis.puzzle;
    if (answer.win) {
        print_line("solved with " + win_text(puzzle, *answer.win));
        print_moves(*answer.win);
        for (const Leeway& leeway : answer.win->leeways)
            print_line(fmt::format("  {} {}", puzzle.name_of(leeway.freedom), leeway_text(leeway)));
    } else {
        print_line(answer.result == SolveResult::impossible ? "impossible: every case was covered"
                                                            : "none-found: there may still be a win");
    }
    if (puzzle.is_timed()) print_line(timed_moves_note);
    if (!with_shortcuts || !analysis.intended) return;
    print_line(count_of(analysis.shortcuts.size(), "shortcut") + " found, beside " +
               (analysis.intended_is_stored ? "the stored solution" : "the win above"));
    for (const Shortcut& shortcut : analysis.shortcuts) {
        print_line("shortcut with " + win_text(puzzle, shortcut));
        print_moves(shortcut);
    }
    for (const std::string& id : analysis.idle_pieces) print_line("no win that was found needs " + id);
}

void print_solving_json(const Analysis& analysis, const Solving& answer) {
    const Puzzle& puzzle = *analysis.puzzle;
    Data::List shortcuts;
    Data::List leeways;
    for (const Shortcut& shortcut : analysis.shortcuts)
        shortcuts.push_back({Data::Map{{"solution", moves_data(shortcut.moves)},
                                       {"route", to_data(route_text(puzzle, shortcut.route))}}});
    for (const Leeway& leeway : answer.win ? answer.win->leeways : std::vector<Leeway>{})
        leeways.push_back({Data::Map{{"freedom", to_data(puzzle.name_of(leeway.freedom))},
                                     {"from", to_data(leeway.wins.from)},
                                     {"to", to_data(leeway.wins.to)}}});
    Data::Map map;
    put(map, "result", name_of(answer.result));
    put(map, "solution", answer.win ? moves_data(answer.win->moves) : Data{});
    put(map, "leeways", leeways);
    put(map, "shortcuts", shortcuts);
    put(map, "idle_pieces", analysis.idle_pieces);
    put(map, "note", puzzle.is_timed() ? to_data(timed_moves_note) : Data{});
    print_out(json_page(map, {"solution", "leeways", "shortcuts"}));
}

}  // namespace

Status run_solve(const Options& options) {
    constexpr double usual_seconds = 10;
    const Clock::time_point start = Clock::now();
    const tl::expected<Level, Status> level = read_level_file(options.level);
    if (!level) return level.error();
    Options limits = options;
    if (!options.seconds && !options.work) limits.seconds = usual_seconds;
    Analysis analysis;
    if (options.shortcuts) {
        if (!options.seconds && !options.work) limits.work = 2 * usual_analysis_work;
        analysis = analyse(*level, SearchEffort(limits, start).effort());
    } else {
        const SearchEffort search(limits, start);
        Meter meter(search.effort());
        analysis.puzzle = std::make_shared<const Puzzle>(*level);
        analysis.solving = solve(*analysis.puzzle, meter);
    }
    const Solving answer = !analysis.solving.win && analysis.intended
                               ? Solving{SolveResult::solved, analysis.intended}
                               : analysis.solving;
    if (options.json) {
        print_solving_json(analysis, answer);
    } else {
        print_solving_text(analysis, answer, options.shortcuts);
    }
    return answer.win ? Status::fine : Status::no;
}

Status run_generate(const Options& options) {
    const std::optional<Level> level = surprise_puzzle(options.mirrors, SearchEffort(options).effort());
    return level ? write_level(*level, options.output)
                 : report_error("no puzzle was found in that time", Status::no);
}

}  // namespace moonbeam::cli
