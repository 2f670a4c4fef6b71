#include <fmt/core.h>

#include "app/cli/command_level.hpp"
#include "app/cli/console.hpp"
#include "app/cli/search_effort.hpp"
#include "core/check/health.hpp"
#include "core/check/step_texts.hpp"
#include "core/game/steps.hpp"
#include "core/io/document_file.hpp"
#include "core/io/to_data.hpp"
#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam::cli {
namespace {

void print_moves(const Puzzle& puzzle, const Win& win) {
    const Steps steps = steps_of(win.moves);
    for (std::size_t step = 0; step < steps.size(); ++step) {
        if (!win.steps.empty()) print_line("  " + step_text(puzzle, win, step));
        for (const Move& move : steps[step].moves)
            print_line((win.steps.empty() ? "  " : "    ") + move_text(move));
    }
}

void print_solving_text(const Analysis& analysis, const Solving& answer, const Options& options) {
    const Puzzle& puzzle = *analysis.puzzle;
    if (answer.win) {
        print_line("solved with " + win_text(puzzle, *answer.win));
        print_moves(puzzle, *answer.win);
        for (const Leeway& leeway : answer.win->leeways)
            print_line(fmt::format("  {} {}", leeway_name(puzzle, *answer.win, leeway), leeway_text(leeway)));
    } else {
        print_line(answer.result == SolveResult::impossible ? "impossible: " + why_impossible(puzzle)
                                                            : "none-found: there may still be a win");
    }
    if (options.fewest && answer.win)
        print_line(analysis.fewest ? fmt::format("fewest: no win moves fewer than {}",
                                                 count_of(*analysis.fewest, "piece"))
                                   : "fewest: not proved");
    if (!options.shortcuts || !analysis.is_solvable()) return;
    const Health health = health_of(analysis);
    print_line(fmt::format("{}: {}", name_of(*health.verdict), health.explanation));
    if (analysis.solutions) print_line(solutions_text(*analysis.solutions));
    if (analysis.skipped_step) print_line(skipped_step_text(*analysis.skipped_step));
    if (analysis.lock_out) print_line(lock_out_text(*analysis.lock_out));
    print_line(count_of(analysis.shortcuts.size(), analysis.has_open_choice() ? "other route" : "shortcut") +
               " found, beside " + (analysis.intended_is_stored ? "the stored solution" : "the win above"));
    for (const Shortcut& shortcut : analysis.shortcuts) {
        print_line((analysis.has_open_choice() ? "another route with " : "shortcut with ") +
                   win_text(puzzle, shortcut));
        print_moves(puzzle, shortcut);
        if (const std::string remarks = shortcut_remarks(puzzle, shortcut); !remarks.empty())
            print_line("  " + remarks);
    }
    for (const std::string& id : analysis.idle_pieces) print_line("no win that was found needs " + id);
}

Data leeways_data(const Puzzle& puzzle, const Win& win) {
    const auto as_pair = [](Interval range) { return Vec2{range.from, range.to}; };
    return json_list(win.leeways, [&](const Leeway& leeway) {
        return json_object({{"freedom", puzzle.name_of(leeway.freedom)},
                            {"from", leeway.wins.from},
                            {"to", leeway.wins.to},
                            {"elsewhere", json_list(leeway.elsewhere, as_pair)},
                            {"step", win.steps.empty() ? Data{} : to_data(leeway.step + 1)}});
    });
}

Data steps_data(const Puzzle& puzzle, const Win& win) {
    return json_list(win.steps, [&](const WinStep& step) {
        const auto id_of = [&](ObjectIndex object) { return puzzle.level().objects[object].id; };
        return json_object(
            {{"tick", step.tick},
             {"sets_off", json_list(step.sets_off, id_of)},
             {"earliest", step.time ? to_data(step.time->earliest) : Data{}},
             {"latest", step.time && step.time->has_deadline ? to_data(step.time->latest) : Data{}}});
    });
}

Data possibility_data(const std::optional<Possibility>& asked) {
    if (!asked) return {};
    return json_object({{"answer", name_of(asked->answer)},
                        {"moves", asked->is_shown() ? moves_data(asked->moves) : Data{}}});
}

Data counted_solutions_data(const Analysis& analysis) {
    if (!analysis.solutions) return {};
    const Puzzle& puzzle = *analysis.puzzle;
    Trial trial(puzzle);
    return json_list(analysis.solutions->found, [&](const Arrangement& solution) {
        return json_object({{"solution", moves_data(puzzle.moves_to(solution))},
                            {"route", route_text(puzzle, route_of(puzzle, trial.light_of(solution)))}});
    });
}

void print_solving_json(const Analysis& analysis, const Solving& answer, const Options& options) {
    const Puzzle& puzzle = *analysis.puzzle;
    const Data shortcuts = json_list(analysis.shortcuts, [&](const Shortcut& shortcut) {
        return json_object({{"solution", moves_data(shortcut.moves)},
                            {"route", route_text(puzzle, shortcut.route)},
                            {"leeways", leeways_data(puzzle, shortcut)},
                            {"steps", steps_data(puzzle, shortcut)},
                            {"too_fine", shortcut.is_too_fine()},
                            {"breaks", broken_intent(puzzle, shortcut)}});
    });
    Data::Map map;
    put(map, "result", name_of(answer.result));
    put(map, "solution", answer.win ? moves_data(answer.win->moves) : Data{});
    put(map, "leeways", answer.win ? leeways_data(puzzle, *answer.win) : Data{Data::List{}});
    put(map, "steps", answer.win ? steps_data(puzzle, *answer.win) : Data{Data::List{}});
    put(map, "shortcuts", shortcuts);
    put(map, "idle_pieces", analysis.idle_pieces);
    put(map, "note",
        answer.win && !answer.win->steps.empty()
            ? to_data(std::string_view("The moves come in steps, each at its tick."))
            : Data{});
    if (options.shortcuts) {
        put(map, "verdict", health_of(analysis).verdict);
        put(map, "explanation", verdict_text(analysis));
        put(map, "skipped_step", possibility_data(analysis.skipped_step));
        put(map, "lock_out", possibility_data(analysis.lock_out));
    }
    put(map, "solutions",
        analysis.solutions && analysis.solutions->is_all ? to_data(analysis.solutions->found.size())
                                                         : Data{});
    put(map, "counted", counted_solutions_data(analysis));
    if (options.fewest) put(map, "fewest", analysis.fewest);
    print_out(json_page(map, {"solution", "leeways", "steps", "shortcuts", "counted"}));
}

Analysis search(const Level& level, Options options, Clock::time_point start) {
    constexpr double usual_seconds = 10;
    AnalysisExtras extras{.counts = !options.work};
    const bool has_limit = options.seconds || options.work;
    if (!has_limit && options.shortcuts) {
        options.work = 2 * usual_analysis_work;
        options.seconds = 3 * usual_seconds;
        extras.work_for_a_proof = usual_proof_work;
    } else if (!has_limit) {
        options.seconds = usual_seconds;
    }
    const SearchEffort limits(options, start);
    Effort effort = limits.effort();
    Analysis analysis;
    if (options.shortcuts) {
        analysis = analyse(level, effort, extras, {});
    } else {
        Meter meter(effort);
        analysis.puzzle = std::make_shared<const Puzzle>(level);
        analysis.solving = solve(*analysis.puzzle, meter);
        if (options.json && extras.counts && analysis.solving.win) {
            Effort counting = effort;
            counting.work = usual_analysis_work / 2;
            Meter for_solutions(counting);
            analysis.solutions = count_solutions(*analysis.puzzle, for_solutions);
        }
    }
    const std::optional<Win>& win = analysis.solving.win ? analysis.solving.win : analysis.intended;
    if (options.fewest && win && !analysis.fewest) {
        effort.work = std::max(effort.work, extras.work_for_a_proof);
        Meter meter(effort);
        analysis.fewest =
            fewest_pieces(*analysis.puzzle, analysis.puzzle->pieces_moved(win->arrangement), meter);
    }
    return analysis;
}

}  // namespace

Status run_solve(const Options& options) {
    const Clock::time_point start = Clock::now();
    const tl::expected<Level, Status> level = read_level_file(options.level);
    if (!level) return level.error();
    const Analysis analysis = search(*level, options, start);
    const Solving answer = !analysis.solving.win && analysis.intended
                               ? Solving{SolveResult::solved, analysis.intended}
                               : analysis.solving;
    if (options.json) {
        print_solving_json(analysis, answer, options);
    } else {
        print_solving_text(analysis, answer, options);
    }
    return answer.win ? Status::fine : Status::no;
}

}  // namespace moonbeam::cli
