#include "core/publish/report_files.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "core/draw/scene_art.hpp"
#include "core/game/still.hpp"
#include "core/io/file_type.hpp"
#include "core/io/for_players.hpp"
#include "core/io/text.hpp"
#include "core/play/session/time_text.hpp"
#include "core/publish/export.hpp"
#include "core/publish/published_pictures.hpp"
#include "core/report/report_art.hpp"
#include "core/report/report_words.hpp"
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

// The page is built as a tree, so that whatever a tester has typed can only be the text of an element.

using Node = pugi::xml_node;

constexpr const char* report_style = R"(
body { background: #0f1320; color: #e2e7f5; font: 16px/1.45 system-ui, sans-serif; margin: 0 auto; max-width: 1100px; padding: 16px }
a { color: inherit } h2 { margin: 40px 0 8px } h3 { color: #6ea8ff; font-size: 16px; margin: 12px 0 4px } p { margin: 2px 0 }
h2, li, p, td { overflow-wrap: anywhere; unicode-bidi: plaintext } li { margin-bottom: 4px } ol, ul { margin: 0; padding-left: 22px }
.chart { overflow-x: auto } table { border-collapse: collapse; min-width: 860px; width: 100% }
th { color: #949ebb; font-weight: normal; text-align: left } td, th { border-bottom: 1px solid #232a41; padding: 4px 8px }
.track { height: 14px; position: relative; width: 190px } .track span { height: 14px; position: absolute }
.track .dot { border-radius: 4px; height: 8px; margin: 3px -4px; opacity: 0.75; width: 8px }
.won { background: #6fe3b4 } .lost { background: #ff7a7a } .hinted { background: #ffcf70 } .short { width: 70px }
.level { display: flex; flex-wrap: wrap; gap: 16px } .level div { flex: 1 1 280px } img { align-self: start; max-width: 100% }
.dim { color: #949ebb } .bad { color: #ff7a7a } .warm { color: #ffcf70; white-space: nowrap }
)";

constexpr std::array chart_titles{"Level",    "Won and gave up", "Took hints", "Median time to win",
                                  "Thinking", "Precision",       "Rating",     "Wins not meant"};

Node add_element(Node parent, const char* name, std::string_view text = {}, const char* look = nullptr) {
    Node node = parent.append_child(name);
    if (look != nullptr) node.append_attribute("class") = look;
    if (!text.empty()) node.text() = printable(text).c_str();
    return node;
}

double share_of(auto part, auto whole) {
    return whole > 0 ? 100 * static_cast<double>(part) / static_cast<double>(whole) : 0;
}

void add_bar(Node track, const char* look, double from, double length) {
    add_element(track, "span", {}, look).append_attribute("style") =
        fmt::format("left: {:.1f}%; width: {:.1f}%", from, length).c_str();
}

std::string dots_for(int rating) {
    std::string dots;
    for (int i = 0; i < Thinking::highest_rating; ++i) dots += i < rating ? "●" : "○";
    return dots;
}

void add_chart_row(Node table, const Report& report, std::size_t number, std::size_t most_testers) {
    const LevelReport& level = *report.levels[number];
    const Turnout& turnout = level.turnout;
    const Node row = add_element(table, "tr");
    if (level.plays.empty()) {
        add_element(row, "td", level.shown.title, "dim");
        add_element(row, "td", "not played", "dim").append_attribute("colspan") = chart_titles.size() - 1;
        return;
    }
    Node link = add_element(add_element(row, "td"), "a", level.shown.title);
    link.append_attribute("href") = fmt::format("#level-{}", number + 1).c_str();

    const Node testers =
        add_element(add_element(row, "td", fmt::format("{} of {} won", turnout.won(), turnout.started())),
                    "div", {}, "track");
    add_bar(testers, "won", 0, share_of(turnout.won(), most_testers));
    add_bar(testers, "lost", share_of(turnout.won(), most_testers),
            share_of(turnout.gave_up(), most_testers));
    add_bar(add_element(add_element(row, "td", std::to_string(turnout.took_hints)), "div", {}, "track short"),
            "hinted", 0, share_of(turnout.took_hints, most_testers));

    const std::optional<Tick> median = median_of(turnout.times_to_win);
    const Node times =
        add_element(add_element(row, "td", median ? clock_text(*median) : "–"), "div", {}, "track");
    const Tick longest = report.longest_time();
    for (const auto& [list, look] :
         {std::pair(&turnout.times_to_win, "dot won"), std::pair(&turnout.times_to_give_up, "dot lost")}) {
        for (const Tick time : *list)
            add_element(times, "span", {}, look).append_attribute("style") =
                fmt::format("left: {:.1f}%", share_of(time, longest)).c_str();
    }
    add_element(row, "td", level.thinking ? dots_for(level.thinking->rating()) : "–", "warm");
    add_element(row, "td", level.precision ? dots_for(level.precision->rating()) : "–", "warm");
    add_element(row, "td", turnout.mean_rating() ? fmt::format("{:.1f}", *turnout.mean_rating()) : "–");
    add_element(row, "td", std::to_string(level.unintended_wins()),
                level.has_open_shortcut() ? "bad" : "dim");
}

void add_chart(Node body, const Report& report) {
    const Node table = add_element(add_element(body, "div", {}, "chart"), "table");
    const Node head = add_element(table, "tr");
    for (const char* title : chart_titles) add_element(head, "th", title);
    std::size_t most_testers = 0;
    for (const auto& level : report.levels) most_testers = std::max(most_testers, level->turnout.started());
    for (std::size_t i = 0; i < report.levels.size(); ++i) add_chart_row(table, report, i, most_testers);
    add_element(body, "p",
                fmt::format("Each dot is the time of one tester, from 0:00 to {}: green to the first win, "
                            "and red to giving up. {}",
                            clock_text(report.longest_time()), prediction_caveat),
                "dim");
}

std::string picture_of(const LevelReport& level, const PngPainter& paint) {
    constexpr double long_side = 640;
    constexpr std::size_t most_routes = 4;
    const Still still = still_of(for_players_without_pictures(level.shown.level), {.total_bounces = 2000});
    const Vec2 size = still.level.size;
    View view{.centre = size / 2, .zoom = long_side / std::max(size.x, size.y)};
    view.size = {std::ceil(size.x * view.zoom), std::ceil(size.y * view.zoom)};
    DisplayList list;
    Sketch sketch(list, view);
    draw_scene(sketch, still.level, still.trace);
    draw_heat(sketch, level);
    for (std::size_t i = std::min(level.routes.size(), most_routes); i-- > 0;)
        draw_route(sketch, level, level.routes[i]);
    draw_note_pins(sketch, level);
    return paint(list, view.size);
}

void add_level_section(Node body, const LevelReport& level, std::size_t number, const PngPainter& paint) {
    add_element(body, "h2", level.shown.title).append_attribute("id") =
        fmt::format("level-{}", number + 1).c_str();
    const Node section = add_element(body, "div", {}, "level");
    if (const std::string png = picture_of(level, paint); !png.empty()) {
        Node image = add_element(section, "img");
        image.append_attribute("alt") =
            "The level, with where pieces were tried, the routes of the wins and the notes";
        image.append_attribute("src") = data_url_of(png).c_str();
    }
    const Node words = add_element(section, "div");
    for (const std::string& line : summary_of(level)) add_element(words, "p", line);
    add_element(words, "p", still_winning_text(level));
    if (!level.routes.empty()) add_element(words, "h3", "Wins by route");
    const Node routes = add_element(words, "ul");
    for (const RouteGroup& route : level.routes) {
        const Node item = add_element(routes, "li");
        const Rgba color = color_of(level, route);
        add_element(item, "p", route_headline(level, route)).append_attribute("style") =
            fmt::format("color: rgb({} {} {})", color.red, color.green, color.blue).c_str();
        for (const std::string& line : route.ruling.ways) add_element(item, "p", line);
        add_element(item, "p", route.ruling.reason, "dim");
    }
    if (!level.notes.empty()) add_element(words, "h3", "Notes");
    const Node notes = add_element(words, "ol");
    for (const auto& [note, play] : level.notes) {
        const Node item = add_element(notes, "li");
        add_element(item, "p", note.text);
        add_element(item, "p", fmt::format("{}, at {}", level.plays[play].tester, clock_text(note.tick)),
                    "dim");
    }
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
    return ending_of(path) == ".csv" || is_web_page(path);
}

tl::expected<void, FileError> write_report(const Report& report, const std::filesystem::path& path,
                                           const PngPainter& paint) {
    if (!is_report_file(path)) return file_failure(path, "the name must end in .csv or .html");
    return write_file(path, is_web_page(path) ? report_page(report, paint) : report_csv(report));
}

std::string report_page(const Report& report, const PngPainter& paint) {
    pugi::xml_document document;
    Node body = add_element(document, "body");
    add_element(body, "h1", "Playtest report");
    add_element(body, "p", headline_of(report) + ". " + hardest_level_text(report));
    add_chart(body, report);
    add_element(body, "p", picture_legend, "dim");
    for (std::size_t i = 0; i < report.levels.size(); ++i) {
        stop_if_asked();
        if (!report.levels[i]->plays.empty()) add_level_section(body, *report.levels[i], i, paint);
    }
    std::ostringstream page;
    page << "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><title>Playtest "
            "report</title><style>"
         << report_style << "</style></head>\n";
    body.print(page, "", pugi::format_raw | pugi::format_no_empty_element_tags);
    page << "</html>\n";
    return page.str();
}

}  // namespace moonbeam
