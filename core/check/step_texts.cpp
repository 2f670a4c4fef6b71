#include "core/check/step_texts.hpp"

#include <fmt/format.h>

#include "core/level/count_of.hpp"
#include "core/solve/plays/playthrough.hpp"

namespace moonbeam {
namespace {

// With a space before it, or empty if the timing is not known.
std::string timing_sentence(const Puzzle& puzzle, const Win& win, std::size_t step) {
    const std::optional<TimeLeeway>& time = win.steps[step].time;
    if (!time) return {};
    const Tick soonest = step == 0 ? 0 : win.steps[step - 1].tick + 1;
    if (time->has_deadline || is_restless(puzzle) || time->earliest > soonest)
        return " It " + time_leeway_text(puzzle, *time) + ".";
    return step == 0 ? " It can be made at any time."
                     : fmt::format(" It can be made at any time after step {}.", step);
}

}  // namespace

std::string moment_text(Tick tick) {
    // Hundredths are finer than ticks, so two moments that differ never look the same.
    constexpr double hundredths = 100;
    return fmt::format("{:.10g} s",
                       std::round(static_cast<double>(tick) * hundredths / ticks_per_second) / hundredths);
}

std::string move_text(const Move& move) {
    if (move.tray.value_or(false)) return move.object + " back to the tray";
    return fmt::format("{}{}{}", move.object,
                       move.position ? fmt::format(" to ({}, {})", move.position->x, move.position->y) : "",
                       move.angle ? fmt::format(" at {}°", *move.angle) : "");
}

std::string steps_text(std::span<const Move> moves) {
    std::vector<std::string> steps;
    for (const Step& step : steps_of(moves)) {
        std::vector<std::string> parts;
        parts.reserve(step.moves.size());
        for (const Move& move : step.moves) parts.push_back(move_text(move));
        steps.push_back(fmt::format("{} (at {})", fmt::join(parts, " and "), moment_text(step.tick)));
    }
    return steps.empty() ? "waiting" : fmt::format("{}", fmt::join(steps, ", then "));
}

std::string step_text(const Puzzle& puzzle, const Win& win, std::size_t step) {
    std::vector<std::string_view> switches;
    for (const ObjectIndex each : win.steps[step].sets_off)
        switches.emplace_back(puzzle.level().objects[each].id);
    std::vector<std::string> deeds;
    if (!switches.empty()) deeds.push_back(fmt::format("sets off {}", fmt::join(switches, " and ")));
    if (step + 1 == win.steps.size()) deeds.push_back("leads to the win at " + moment_text(win.won_at + 1));

    return fmt::format("Step {}{} at {}{}{}.{}", step + 1, deeds.empty() ? " comes" : ",",
                       moment_text(win.steps[step].tick), deeds.empty() ? "" : ", ",
                       fmt::join(deeds, " and "), timing_sentence(puzzle, win, step));
}

std::string time_leeway_text(const Puzzle& puzzle, const TimeLeeway& time) {
    const std::string first = moment_text(time.earliest);
    const std::string last = moment_text(time.latest);
    if (time.has_deadline)
        return time.width() == 1 ? "must be made at exactly " + first
                                 : fmt::format("must be made between {} and {}", first, last);
    return is_restless(puzzle) ? fmt::format("can be made from {} until at least {}", first, last)
                               : fmt::format("can be made at {} or later", first);
}

std::string leeway_name(const Puzzle& puzzle, const Win& win, const Leeway& leeway) {
    return puzzle.name_of(leeway.freedom) +
           (win.steps.size() > 1 ? fmt::format(" in step {}", leeway.step + 1) : "");
}

std::string skipped_step_text(const Possibility& skipped_step) {
    switch (skipped_step.answer) {
        case Possibility::Answer::yes:
            return fmt::format("A step can be skipped: it can be won in {}.",
                               count_of(steps_of(skipped_step.moves).size(), "step"));
        case Possibility::Answer::no: return "It is proved that no step can be skipped.";
        case Possibility::Answer::unknown: break;
    }
    return "It is not known whether a step can be skipped.";
}

std::string lock_out_text(const Possibility& lock_out) {
    switch (lock_out.answer) {
        case Possibility::Answer::yes:
            return fmt::format("A player can lock themselves out for good: nothing wins after {}.",
                               steps_text(lock_out.moves));
        case Possibility::Answer::no: return "It is proved that a player cannot lock themselves out.";
        case Possibility::Answer::unknown: break;
    }
    return "It is not known whether a player can lock themselves out.";
}

}  // namespace moonbeam
