#include "core/report/report_words.hpp"

#include <fmt/core.h>

#include "core/io/text.hpp"
#include "core/play/session/time_text.hpp"

namespace moonbeam {

std::string headline_of(const Report& report) {
    const std::string testers = count_of(report.testers, "tester");
    return fmt::format("{} by {}", count_of(report.plays, "play"),
                       !report.has_designers_plays ? testers
                       : report.testers == 0       ? "the designer"
                                                   : testers + " and the designer");
}

std::string hardest_level_text(const Report& report) {
    const auto most = std::ranges::max_element(report.levels, {}, [](const auto& level) {
        return std::pair(level->turnout.gave_up(), -static_cast<double>(level->turnout.won()));
    });
    if (most == report.levels.end() || (*most)->turnout.gave_up() == 0) return {};
    const Turnout& turnout = (*most)->turnout;
    return fmt::format("Most gave up at {}: {} of {}.", (*most)->shown.title, turnout.gave_up(),
                       turnout.started());
}

std::vector<std::string> summary_of(const LevelReport& level) {
    const std::string looked = count_of(level.only_looked(), "player") + " opened it and touched nothing.";
    if (level.plays.empty())
        return {level.glances.empty() ? "Nobody has played it." : "Nobody started it. " + looked};
    const Turnout& turnout = level.turnout;
    const auto spent = [](std::span<const Tick> times) {
        return fmt::format("{}{} in all", times.size() > 1 ? "a median of " : "",
                           clock_text(median_of(times).value_or(0)));
    };
    std::vector<std::string> lines{
        fmt::format("{} started it, in {}{}.", count_of(turnout.started(), "player"),
                    count_of(level.plays.size(), "play"),
                    level.resets() > 0 ? " with " + count_of(level.resets(), "reset") : "")};
    if (turnout.won() > 0)
        lines.push_back(fmt::format("{} won, after {}.", turnout.won(), spent(turnout.times_to_win)));
    if (turnout.gave_up() > 0)
        lines.push_back(
            fmt::format("{} gave up, after {}.{}", turnout.gave_up(), spent(turnout.times_to_give_up),
                        turnout.skipped > 0 ? fmt::format(" {} skipped it.", turnout.skipped) : ""));
    if (!level.glances.empty()) lines.push_back(looked);
    if (turnout.took_hints > 0) lines.push_back(fmt::format("{} took hints.", turnout.took_hints));
    if (const std::optional<double> rating = turnout.mean_rating())
        lines.push_back(fmt::format("It is rated {:.1f} of {}, from {}.", *rating, best_rating,
                                    count_of(turnout.ratings.size(), "rating")));
    if (level.versions > 1)
        lines.push_back(fmt::format("The plays are of {} versions of the level.", level.versions));
    return lines;
}

std::string still_winning_text(const LevelReport& level) {
    const std::size_t wins = level.wins();
    const std::size_t lost = wins - level.still_winning();
    if (!level.is_present || wins == 0) return {};
    if (wins == 1) return lost == 0 ? "The recorded win still wins." : "The recorded win no longer wins.";
    if (lost == 0)
        return wins == 2 ? "Both recorded wins still win."
                         : fmt::format("All {} recorded wins still win.", wins);
    return fmt::format("{} of {} recorded wins no longer win{}.", lost, wins, lost == 1 ? "s" : "");
}

std::string route_headline(const LevelReport& level, const RouteGroup& route) {
    constexpr std::array<std::string_view, 3> verdicts{"as meant", "not meant",
                                                       "with no stored solution to compare"};
    std::string text = fmt::format("{}, {}", count_of(route.wins, "win"),
                                   verdicts.at(static_cast<std::size_t>(route.ruling.meant)));
    if (!level.is_present || route.still_winning == route.wins) return text;
    if (route.still_winning > 0) return fmt::format("{}; {} would still win", text, route.still_winning);
    return text + (route.ruling.meant == Meant::no ? "; now closed" : "; would now fail");
}

std::string outcome_text(const KeptPlay& kept) {
    constexpr std::array<std::string_view, 6> verbs{
        "stopped after", "won in", "reset after", "left after", "skipped after", "ran out of time after"};
    const std::size_t hints = kept.play.hints.size();
    return fmt::format("{} {}{}{}", verbs.at(static_cast<std::size_t>(kept.play.end)),
                       clock_text(kept.clock_time()), hints > 0 ? " with " + count_of(hints, "hint") : "",
                       kept.source == KeptPlay::Source::head_start ? ", from a head start" : "");
}

}  // namespace moonbeam
