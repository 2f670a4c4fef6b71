#include "core/publish/report_files.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "core/publish/export.hpp"
#include "core/system/files.hpp"

namespace moonbeam {
namespace {

// A spreadsheet takes what starts with one of these signs for a formula, even in quotes and after spaces.
std::string csv_cell(std::string_view text) {
    const std::string safe = printable(text);
    const std::size_t first = safe.find_first_not_of(' ');
    const bool looks_like_formula =
        first != std::string::npos && std::string_view("=+-@").find(safe[first]) != std::string_view::npos;
    std::string cell = looks_like_formula ? "\"'" : "\"";
    for (const char letter : safe) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

std::string_view yes_or_no(std::optional<bool> answer) {
    return !answer ? "" : *answer ? "yes" : "no";
}

std::string csv_row(const LevelReport& level, const ReportedPlay& reported) {
    const Play& play = reported.kept->play;
    const Ruling* ruling = reported.route ? &level.routes[*reported.route].ruling : nullptr;
    const bool is_judged = ruling != nullptr && ruling->meant != Meant::unknown;
    std::vector<std::string_view> notes;
    notes.reserve(play.notes.size());
    for (const PinnedNote& note : play.notes) notes.emplace_back(note.text);
    return fmt::format(
        "{},{},{},{},{},{:.2f},{},{},{},{},{},{},{}\r\n", csv_cell(level.id), csv_cell(level.shown.title),
        level.thinking ? std::to_string(level.thinking->rating()) : "", csv_cell(reported.tester),
        reported.attempt, static_cast<double>(reported.kept->time()) / ticks_per_second,
        name_of(play.end == PlayEnd::won && ruling == nullptr ? PlayEnd::unfinished : play.end),
        play.hints.size(), play.rating ? std::to_string(*play.rating) : "",
        csv_cell(ruling != nullptr ? ruling->route : ""),
        is_judged ? yes_or_no(ruling->meant == Meant::yes) : "", yes_or_no(reported.still_wins),
        csv_cell(fmt::format("{}", fmt::join(notes, " | "))));
}

bool is_csv(const std::filesystem::path& path) {
    return lower_case(path.extension().string()) == ".csv";
}

}  // namespace

std::string report_csv(const Report& report) {
    // Without the byte order mark, Excel takes the file for the system's own code page.
    std::string text =
        "\uFEFFlevel,title,thinking,tester,attempt,seconds,end,hints,rating,route,meant,still_wins,notes\r\n";
    for (const std::shared_ptr<const LevelReport>& level : report.levels) {
        for (const ReportedPlay& play : level->plays) text += csv_row(*level, play);
    }
    return text;
}

bool is_report_file(const std::filesystem::path& path) {
    return is_csv(path) || is_web_page(path);
}

tl::expected<void, FileError> write_report(const Report& report, const std::filesystem::path& path,
                                           const PngPainter& paint) {
    if (!is_report_file(path))
        return tl::make_unexpected(FileError{"the name must end in .csv or .html", 0, {}, path.string()});
    return write_file(path, is_csv(path) ? report_csv(report) : report_page(report, paint));
}

}  // namespace moonbeam
