#include "core/report/level_report.hpp"

#include <fmt/core.h>

#include <numeric>

#include "core/design/cheats.hpp"

namespace moonbeam {
namespace {

// Also counts the versions.
const Edition* most_played_edition(LevelReport& report) {
    std::map<std::string_view, std::size_t> counts;
    const Edition* most = nullptr;
    for (const ReportedPlay& play : report.plays) {
        const Edition& edition = *play.kept->play.edition;
        const std::size_t count = ++counts[edition.digest];
        if (most == nullptr || count > counts[most->digest]) most = &edition;
    }
    report.versions = counts.size();
    return most;
}

void predict_difficulty(LevelReport& report) {
    const Level& level = report.shown.level;
    const Puzzle puzzle(level);
    Meter meter({.threads = 1});
    const std::optional<Win> win = stored_win(puzzle, level, meter);
    if (!win) return;
    report.precision = precision_of(*win);
    if (has_whole_route(puzzle, *win)) report.thinking = think_through(puzzle, *win, meter);
}

// A win is judged by what the designer means now if it still wins, and otherwise as it was played.
class WinSorter {
public:
    explicit WinSorter(LevelReport& report) : report_(report) {
        if (report.is_present) present_.emplace(report.shown.level);
    }

    void take(std::size_t number) {
        ReportedPlay& play = report_.plays[number];
        const KeptPlay& kept = *play.kept;
        std::optional<Ruling> ruling = present_ ? present_->rule_on(kept) : std::nullopt;
        bool wins_now = ruling.has_value();
        if (!ruling || (ruling->was_snapped && ruling->meant != Meant::no)) {
            std::optional<Ruling> played = referee_for(*kept.play.edition).rule_on(kept);
            // A shortcut that has snapped into the solution is closed, and the tester did not find the
            // solution.
            if (played && played->meant == Meant::no) wins_now = false;
            if (!wins_now) ruling = std::move(played);
        }
        if (!ruling)
            return report_.warnings.push_back(
                {fmt::format("a play of \"{}\" is recorded as won, but its moves do not win",
                             kept.play.edition->title),
                 0,
                 {},
                 kept.file});
        if (present_) play.still_wins = wins_now;
        const auto [known, is_new] =
            numbers_.try_emplace({ruling->route, ruling->meant}, report_.routes.size());
        if (is_new) report_.routes.emplace_back();
        RouteGroup& group = report_.routes[known->second];
        if (is_new || (wins_now && group.still_winning == 0)) {
            group.ruling = std::move(*ruling);
            group.example = number;
        }
        ++group.wins;
        group.still_winning += wins_now ? 1 : 0;
        play.route = known->second;
    }

    void put_in_order() {
        const std::vector<RouteGroup> unsorted = std::exchange(report_.routes, {});
        std::vector<std::size_t> order(unsorted.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
            return std::pair(unsorted[i].ruling.meant == Meant::no, unsorted[i].wins);
        });
        std::vector<std::size_t> places(order.size());
        for (const std::size_t i : order) {
            places[i] = report_.routes.size();
            report_.routes.push_back(unsorted[i]);
        }
        for (ReportedPlay& play : report_.plays) {
            if (play.route) play.route = places[*play.route];
        }
    }

private:
    Referee& referee_for(const Edition& edition) {
        if (const auto known = referees_.find(edition.digest); known != referees_.end()) return known->second;
        Level level = edition.level;
        // A page may have been exported without its solutions.
        if (level.solution.empty()) level.solution = report_.shown.level.solution;
        return referees_.try_emplace(edition.digest, std::move(level)).first->second;
    }

    LevelReport& report_;
    std::optional<Referee> present_;
    std::map<std::string, Referee> referees_;
    std::map<std::pair<std::string, Meant>, std::size_t> numbers_;
};

// `plays` are one tester's.
void count_tester(std::span<ReportedPlay> plays, Turnout& turnout) {
    Tick time = 0;
    bool has_won = false;
    bool has_skipped = false;
    bool took_hint = false;
    std::optional<std::int64_t> rating;
    std::size_t attempt = 0;
    for (ReportedPlay& each : plays) {
        const Play& play = each.kept->play;
        each.attempt = ++attempt;
        if (play.rating) rating = play.rating;
        if (has_won) continue;
        time += each.kept->time();
        has_won = each.route.has_value();
        has_skipped = has_skipped || play.end == PlayEnd::skipped;
        took_hint = took_hint || !play.hints.empty();
    }
    if (plays.front().kept->source == KeptPlay::Source::head_start) return;
    (has_won ? turnout.times_to_win : turnout.times_to_give_up).push_back(time);
    turnout.skipped += has_skipped && !has_won ? 1 : 0;
    turnout.took_hints += took_hint ? 1 : 0;
    if (rating) turnout.ratings.push_back(*rating);
}

Turnout turnout_of(std::span<ReportedPlay> plays) {
    Turnout turnout;
    for (std::size_t first = 0, end = 0; first < plays.size(); first = end) {
        while (end < plays.size() && plays[end].kept->sitting == plays[first].kept->sitting) ++end;
        count_tester(plays.subspan(first, end - first), turnout);
    }
    std::ranges::sort(turnout.times_to_win);
    std::ranges::sort(turnout.times_to_give_up);
    return turnout;
}

}  // namespace

LevelReport report_on_level(LevelReport report) {
    const Edition* usual = most_played_edition(report);
    if (!report.is_present) {
        if (usual == nullptr) usual = report.glances.at(0)->play.edition.get();
        report.shown = {report.id, usual->title, usual->level};
    }
    predict_difficulty(report);
    WinSorter sorter(report);
    HeatMap heat(report.shown.level.size);
    for (std::size_t i = 0; i < report.plays.size(); ++i) {
        stop_if_asked();
        const KeptPlay& kept = *report.plays[i].kept;
        if (kept.won_at) sorter.take(i);
        heat.add(kept);
        for (const PinnedNote& note : kept.play.notes) report.notes.push_back({note, i});
    }
    sorter.put_in_order();
    report.turnout = turnout_of(report.plays);
    report.heat = heat.spots();
    report.heat_cell = heat.cell();
    return report;
}

}  // namespace moonbeam
