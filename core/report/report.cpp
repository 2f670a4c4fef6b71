#include "core/report/report.hpp"

#include <fmt/core.h>

#include <numeric>

#include "core/play/records/playlist.hpp"
#include "core/report/level_report.hpp"
#include "core/report/level_rows.hpp"

namespace moonbeam {
namespace {

// By sitting. A name may have been typed late, so that only some of a sitting's files have it.
std::map<std::string_view, std::string> tester_names(std::span<const SharedPlay> plays) {
    std::map<std::string_view, std::string> names;
    for (const SharedPlay& kept : plays) {
        if (kept->tester.find_first_not_of(' ') != std::string::npos) names[kept->sitting] = kept->tester;
    }
    std::size_t testers = 0;
    std::size_t replays = 0;
    for (const SharedPlay& kept : plays) {
        if (names.contains(kept->sitting)) continue;
        names[kept->sitting] = kept->source == KeptPlay::Source::replay ? fmt::format("Replay {}", ++replays)
                                                                        : fmt::format("Tester {}", ++testers);
    }
    return names;
}

// A level opens by itself after the one before it, and a tester may stop there.
bool is_a_glance(const KeptPlay& kept) {
    const Play& play = kept.play;
    return kept.source == KeptPlay::Source::sitting && kept.moves.steps().empty() && play.hints.empty() &&
           play.notes.empty() && !play.rating &&
           (play.end == PlayEnd::unfinished || play.end == PlayEnd::left);
}

// A report with only its level and its plays.
LevelReport begin_report(const LevelRow& row, const std::map<std::string_view, std::string>& names) {
    std::set<std::string_view> starters;
    for (const SharedPlay& kept : row.plays) {
        if (!is_a_glance(*kept)) starters.insert(kept->sitting);
    }
    LevelReport report{.id = row.id, .is_present = row.present != nullptr};
    if (report.is_present) report.shown = *row.present;
    for (const SharedPlay& kept : row.plays) {
        if (starters.contains(kept->sitting)) {
            report.plays.push_back({kept, names.at(kept->sitting)});
        } else {
            report.glances.push_back(kept);
        }
    }
    return report;
}

bool is_up_to_date(const LevelReport& report, const LevelReport& begun) {
    return report.is_present == begun.is_present && (!report.is_present || report.shown == begun.shown) &&
           report.glances == begun.glances &&
           std::ranges::equal(report.plays, begun.plays, [](const ReportedPlay& a, const ReportedPlay& b) {
               return a.kept == b.kept && a.tester == b.tester;
           });
}

template <class Count>
std::size_t sum_over(const std::vector<RouteGroup>& routes, const Count& count) {
    return std::transform_reduce(routes.begin(), routes.end(), std::size_t{0}, std::plus(), count);
}

}  // namespace

std::optional<std::string> PresentLevel::folder() const {
    if (entry.empty() || has_own_id(level, entry)) return std::nullopt;
    return folder_mark(entry);
}

std::optional<double> Turnout::mean_rating() const {
    if (ratings.empty()) return std::nullopt;
    return static_cast<double>(std::reduce(ratings.begin(), ratings.end())) /
           static_cast<double>(ratings.size());
}

std::size_t LevelReport::only_looked() const {
    std::set<std::string_view> testers;
    for (const SharedPlay& kept : glances) testers.insert(kept->sitting);
    return testers.size();
}

std::size_t LevelReport::wins() const {
    return sum_over(routes, [](const RouteGroup& route) { return route.wins; });
}

std::size_t LevelReport::unintended_wins() const {
    return sum_over(routes,
                    [](const RouteGroup& route) { return route.ruling.meant == Meant::no ? route.wins : 0; });
}

std::size_t LevelReport::still_winning() const {
    return sum_over(routes, [](const RouteGroup& route) { return route.still_winning; });
}

std::size_t LevelReport::resets() const {
    return static_cast<std::size_t>(std::ranges::count(
        plays, PlayEnd::reset, [](const ReportedPlay& play) { return play.kept->play.end; }));
}

bool LevelReport::has_open_shortcut() const {
    return std::ranges::any_of(
        routes, [&](const RouteGroup& route) { return route.ruling.meant == Meant::no && is_open(route); });
}

const LevelReport* Report::find(std::string_view id) const {
    const auto found = std::ranges::find_if(levels, [&](const auto& level) { return level->id == id; });
    return found != levels.end() ? found->get() : nullptr;
}

const LevelReport* Report::find(const PresentLevel& level) const {
    const auto found = std::ranges::find_if(levels, [&](const auto& each) {
        return each->shown.id == level.id && each->shown.entry == level.entry;
    });
    return found != levels.end() ? found->get() : find(level.id);
}

const LevelReport* Report::find(const SharedPlay& play) const {
    const auto found = std::ranges::find_if(levels, [&](const auto& level) {
        return std::ranges::count(level->plays, play, &ReportedPlay::kept) > 0;
    });
    return found != levels.end() ? found->get() : nullptr;
}

Tick Report::longest_time() const {
    Tick longest = 0;
    for (const std::shared_ptr<const LevelReport>& level : levels) {
        for (const std::vector<Tick>* times :
             {&level->turnout.times_to_win, &level->turnout.times_to_give_up}) {
            if (!times->empty()) longest = std::max(longest, times->back());
        }
    }
    return longest;
}

std::optional<Tick> median_of(std::span<const Tick> times) {
    if (times.empty()) return std::nullopt;
    return std::midpoint(times[(times.size() - 1) / 2], times[times.size() / 2]);
}

Report make_report(const PlayPile& pile, std::span<const PresentLevel> present, const Report& earlier) {
    const std::vector<SharedPlay> plays = pile.plays();
    const std::map<std::string_view, std::string> names = tester_names(plays);
    const std::vector<LevelRow> rows = level_rows(plays, present);
    std::set<std::string_view> testers;
    for (const SharedPlay& kept : plays) {
        if (!kept->is_designers()) testers.insert(kept->sitting);
    }
    std::map<std::string_view, std::shared_ptr<const LevelReport>> known;
    for (const std::shared_ptr<const LevelReport>& level : earlier.levels) known[level->id] = level;

    Report report{decltype(Report::levels)(rows.size()), 0, testers.size(),
                  std::ranges::any_of(plays, &KeptPlay::is_designers)};
    parallel_for(rows.size(), core_count(), [&](std::size_t /*thread*/, std::size_t i) {
        LevelReport begun = begin_report(rows[i], names);
        const auto old = known.find(begun.id);
        report.levels[i] = old != known.end() && is_up_to_date(*old->second, begun)
                               ? old->second
                               : std::make_shared<const LevelReport>(report_on_level(std::move(begun)));
    });
    for (const std::shared_ptr<const LevelReport>& level : report.levels) report.plays += level->plays.size();
    return report;
}

}  // namespace moonbeam
