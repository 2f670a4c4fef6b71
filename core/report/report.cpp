#include "core/report/report.hpp"

#include <fmt/core.h>

#include <numeric>

#include "core/report/level_report.hpp"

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

struct Batch {
    std::string_view id;
    const PresentLevel* present = nullptr;
    std::vector<ReportedPlay> plays;
};

bool is_up_to_date(const LevelReport& report, const Batch& batch) {
    return report.is_present == (batch.present != nullptr) &&
           (!report.is_present || report.shown == *batch.present) &&
           std::ranges::equal(report.plays, batch.plays, [](const ReportedPlay& a, const ReportedPlay& b) {
               return a.kept == b.kept && a.tester == b.tester;
           });
}

template <class Count>
std::size_t sum_over(const std::vector<RouteGroup>& routes, const Count& count) {
    return std::transform_reduce(routes.begin(), routes.end(), std::size_t{0}, std::plus(), count);
}

}  // namespace

std::optional<double> Turnout::mean_rating() const {
    if (ratings.empty()) return std::nullopt;
    return static_cast<double>(std::reduce(ratings.begin(), ratings.end())) /
           static_cast<double>(ratings.size());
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
    const auto found = std::ranges::find_if(levels, [&](const auto& level) { return level->shown.id == id; });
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
    std::vector<Batch> batches;
    std::map<std::string_view, std::size_t> numbers;
    const auto batch_for = [&](std::string_view id, const PresentLevel* level) -> Batch& {
        const auto [number, is_new] = numbers.try_emplace(id, batches.size());
        if (is_new) batches.push_back({id, level});
        return batches[number->second];
    };
    for (const PresentLevel& level : present) batch_for(level.id, &level);
    std::set<std::string_view> testers;
    for (const SharedPlay& kept : plays) {
        batch_for(kept->play.edition->id, nullptr).plays.push_back({kept, names.at(kept->sitting)});
        if (!kept->is_designers()) testers.insert(kept->sitting);
    }
    std::map<std::string_view, std::shared_ptr<const LevelReport>> known;
    for (const std::shared_ptr<const LevelReport>& level : earlier.levels) known[level->shown.id] = level;

    Report report{decltype(Report::levels)(batches.size()), plays.size(), testers.size(),
                  std::ranges::any_of(plays, &KeptPlay::is_designers)};
    parallel_for(batches.size(), core_count(), [&](std::size_t /*thread*/, std::size_t i) {
        Batch& batch = batches[i];
        const auto old = known.find(batch.id);
        report.levels[i] =
            old != known.end() && is_up_to_date(*old->second, batch)
                ? old->second
                : std::make_shared<const LevelReport>(report_on_level(std::move(batch.plays), batch.present));
    });
    return report;
}

}  // namespace moonbeam
