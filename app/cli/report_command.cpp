#include <fmt/format.h>

#include "app/cli/console.hpp"
#include "app/cli/file_arguments.hpp"
#include "app/picture/cairo_painter.hpp"
#include "core/io/json.hpp"
#include "core/io/to_data.hpp"
#include "core/play/records/playlist.hpp"
#include "core/play/session/time_text.hpp"
#include "core/publish/report_files.hpp"
#include "core/report/gather.hpp"
#include "core/report/report_words.hpp"
#include "core/system/files.hpp"

namespace moonbeam::cli {
namespace {

Data seconds_data(std::optional<Tick> ticks) {
    return ticks ? to_data(std::round(100 * static_cast<double>(*ticks) / ticks_per_second) / 100) : Data{};
}

Data route_group_data(const LevelReport& level, const RouteGroup& route) {
    const Meant meant = route.ruling.meant;
    return json_object({{"route", route.ruling.route},
                        {"wins", route.wins},
                        {"meant", meant == Meant::unknown ? Data{} : to_data(meant == Meant::yes)},
                        {"still_winning", level.is_present ? to_data(route.still_winning) : Data{}}});
}

Data pinned_note_data(const LevelReport& level, const ReportedNote& reported) {
    const auto& [note, play] = reported;
    return json_object(
        {{"tester", level.plays[play].tester}, {"text", note.text}, {"at", note.at}, {"tick", note.tick}});
}

Data level_report_data(const LevelReport& level) {
    const Turnout& turnout = level.turnout;
    Data::Map map;
    put(map, "id", level.id);
    put(map, "title", level.shown.title);
    put(map, "plays", level.plays.size());
    put(map, "wins", level.wins());
    put(map, "unintended_wins", level.unintended_wins());
    put(map, "still_winning", level.is_present ? to_data(level.still_winning()) : Data{});
    put(map, "resets", level.resets());
    put(map, "started", turnout.started());
    put(map, "won", turnout.won());
    put(map, "gave_up", turnout.gave_up());
    put(map, "only_looked", level.only_looked());
    put(map, "skipped", turnout.skipped);
    put(map, "took_hints", turnout.took_hints);
    put(map, "median_seconds_to_win", seconds_data(median_of(turnout.times_to_win)));
    put(map, "median_seconds_to_give_up", seconds_data(median_of(turnout.times_to_give_up)));
    put(map, "rating", turnout.mean_rating());
    put(map, "thinking", level.thinking ? to_data(level.thinking->rating()) : Data{});
    put(map, "precision", level.precision ? to_data(level.precision->rating()) : Data{});
    put(map, "routes",
        json_list(level.routes, [&](const auto& route) { return route_group_data(level, route); }));
    put(map, "notes",
        json_list(level.notes, [&](const auto& note) { return pinned_note_data(level, note); }));
    return {std::move(map)};
}

void print_report_as_json(const Report& report, const std::vector<FileError>& skipped) {
    const auto skipped_data = [](const FileError& error) {
        return json_object({{"file", valid_utf8(as_shown(error.file))}, {"message", error.detail()}});
    };
    Data::Map page;
    put(page, "plays", report.plays);
    put(page, "testers", report.testers);
    put(page, "levels",
        json_list(report.levels, [](const auto& level) { return level_report_data(*level); }));
    put(page, "skipped", json_list(skipped, skipped_data));
    print_out(json_page(page, {"levels", "skipped"}));
}

void print_level_report(const LevelReport& level) {
    print_line(level.shown.title == level.id ? level.id
                                             : fmt::format("{} ({})", level.shown.title, level.id));
    for (const std::string& line : summary_of(level)) print_line("  " + line);
    std::vector<std::string> predicted;
    if (level.thinking) predicted.push_back(fmt::format("thinking {}", level.thinking->rating()));
    if (level.precision) predicted.push_back(fmt::format("precision {}", level.precision->rating()));
    if (!predicted.empty()) print_line(fmt::format("  Predicted: {}.", fmt::join(predicted, ", ")));
    if (const std::string line = still_winning_text(level); !line.empty()) print_line("  " + line);
    for (const RouteGroup& route : level.routes) {
        print_line(fmt::format("  {}: {}", route_headline(level, route), route.ruling.route));
        if (!route.ruling.reason.empty()) print_line("    " + route.ruling.reason);
    }
    for (const auto& [note, play] : level.notes)
        print_line(fmt::format("  Note by {} at {}, near ({}, {}): {}", level.plays[play].tester,
                               clock_text(note.tick), note.at.x, note.at.y, note.text));
    print_line("");
}

tl::expected<std::vector<PresentLevel>, FileError> read_present_levels(const std::filesystem::path& path) {
    if (path.empty()) return {};
    return load_playlist(path).map([](const Playlist& list) {
        std::vector<PresentLevel> levels;
        for (std::size_t i = 0; i < list.levels.size(); ++i) {
            if (!list.levels[i]) report_warning(list.levels[i].error().message());
            if (!list.levels[i]) continue;
            const Listing listing = list.listing(i);
            levels.push_back({listing.key.id, listing.title, *list.levels[i], listing.entry});
        }
        return levels;
    });
}

}  // namespace

Status run_report(const Options& options) {
    const bool writes = !options.output.empty();
    if (writes && !is_report_file(options.output))
        return report_error(options.output.string() + ": the name must end in .csv or .html");
    if (options.json && is_standard_output(options.output))
        return report_error("--json and \"-o -\" would both write to standard output");
    for (const std::filesystem::path& path : options.paths) {
        if (const std::optional<FileError> loss = overwrites_input(path, options.output))
            return report_error(*loss);
    }
    const auto present = read_present_levels(options.level);
    if (!present) return report_error(present.error());
    const Gathered gathered = gather_plays(options.paths);
    for (const FileError& error : gathered.skipped) report_warning("skipped " + error.message());
    report_warnings(gathered.warnings);
    if (gathered.pile.empty())
        return report_error("there is no play in " +
                            (options.paths.size() == 1 ? options.paths.front().string() : "these files"));

    const Report report = make_report(gathered.pile, *present);
    for (const auto& level : report.levels) report_warnings(level->warnings);
    if (writes) {
        if (const auto written = write_report(report, options.output, paint_png); !written)
            return report_error(written.error());
    }
    if (options.json) {
        print_report_as_json(report, gathered.skipped);
    } else if (!writes) {
        for (const auto& level : report.levels) print_level_report(*level);
        if (const std::string line = hardest_level_text(report); !line.empty()) print_line(line);
        print_line(fmt::format("{}. {}", headline_of(report), prediction_caveat));
    }
    return Status::fine;
}

}  // namespace moonbeam::cli
