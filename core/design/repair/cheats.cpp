#include "core/design/repair/remedies.hpp"
#include "core/solve/plays/stepped_win.hpp"
#include "core/solve/prove/prover.hpp"

namespace moonbeam {
namespace {

CheatStep cheat_step(const Puzzle& puzzle, const Arrangement& win, std::vector<Leg> legs) {
    CheatStep cheat{win, std::move(legs), {}};
    for (std::size_t piece = 0; piece < win.poses.size(); ++piece) {
        const Pose& pose = win.poses[piece];
        const Pose& start = puzzle.start().poses[piece];
        if (!pose.on_board || (start.on_board && start.position == pose.position)) continue;
        Object posed = puzzle.authored(piece);
        posed.position = pose.position;
        posed.angle = pose.angle;
        const Outline outline = outline_of(posed);
        for (std::size_t i = 0; i < outline.edge_count(); ++i) cheat.moved_edges.push_back(outline.edge(i));
    }
    return cheat;
}

// The wins of one route lie in a thin, slanting band. Steps along the difference of two known wins follow it,
// where steps along one freedom would not.
Arrangement step_from(const Puzzle& puzzle, std::span<const Arrangement> wins, Dice& dice) {
    constexpr Interval strides{0.2, 1.2};
    // As shares of a freedom's span.
    constexpr std::array shakes{1e-5, 1e-4, 1e-3, 4e-3, 2e-2};
    Arrangement next = dice.pick(wins);
    const Arrangement& one = dice.pick(wins);
    const Arrangement& other = dice.pick(wins);
    const double stride = dice.between(strides);
    const double shake = dice.pick(shakes);
    for (std::size_t piece = 0; piece < next.poses.size(); ++piece) {
        if (next.poses[piece] == puzzle.start().poses[piece]) continue;
        for (const Freedom& freedom : puzzle.freedoms_of(piece)) {
            const double apart =
                puzzle.value_of(freedom, one.poses[piece]) - puzzle.value_of(freedom, other.poses[piece]);
            const double value = puzzle.value_of(freedom, next.poses[piece]) +
                                 stride * (freedom.wraps() ? turn_between(0, apart) : apart) +
                                 (freedom.span.to - freedom.span.from) * dice.between(-shake, shake);
            next.poses[piece] = puzzle.with_value(freedom, next.poses[piece], value);
        }
    }
    return next;
}

// The wins whose light runs furthest out, leg by leg and in each direction. What stops them all will mostly
// stop those in between.
std::vector<CheatStep> outermost_of(std::vector<CheatStep> found) {
    std::vector<bool> is_kept(found.size());
    for (std::size_t leg = 0; leg < found.front().legs.size(); ++leg) {
        const Vec2 across = left_of(found.front().legs[leg].direction);
        for (const double along : {0.0, 0.5, 1.0}) {
            const auto [least, most] = std::ranges::minmax_element(found, {}, [&](const CheatStep& cheat) {
                const Leg& own = cheat.legs[std::min(leg, cheat.legs.size() - 1)];
                return dot(lerp(own.from, own.to, along), across);
            });
            is_kept[static_cast<std::size_t>(least - found.begin())] = true;
            is_kept[static_cast<std::size_t>(most - found.begin())] = true;
        }
    }
    constexpr std::size_t kept_in_between = 6;
    std::vector<CheatStep> kept;
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (is_kept[i] || i % (found.size() / kept_in_between + 1) == 0) kept.push_back(std::move(found[i]));
    }
    return kept;
}

bool is_all_legal(Trial& trial) {
    for (std::size_t piece = 0; piece < trial.puzzle().pieces().size(); ++piece) {
        if (!trial.is_legal(piece)) return false;
    }
    return true;
}

// The step itself, and others that send the light by the same ways.
std::vector<CheatStep> spread_out(Trial& trial, const CheatStep& step, bool must_win, Dice& dice) {
    constexpr int tries = 900;
    const Puzzle& puzzle = trial.puzzle();
    const Route route = route_of(puzzle, trial.light_of(step.arrangement));
    std::vector<Arrangement> wins{step.arrangement};
    std::vector<CheatStep> found{step};
    for (int i = 0; i < tries && !route.empty(); ++i) {
        const Arrangement next = step_from(puzzle, wins, dice);
        trial.arrange(next);
        if (next.poses == wins.front().poses || !(must_win ? trial.wins(next) : is_all_legal(trial)))
            continue;
        const Trace& light = trial.light();
        if (route_of(puzzle, light) != route) continue;
        wins.push_back(next);
        found.push_back(cheat_step(puzzle, next, useful_legs(light)));
    }
    return outermost_of(std::move(found));
}

// Each step can be varied by itself, so any choice of one sample for each step is a cheat.
void add_samples_of(const Shortcut& shortcut, Trial& trial, Dice& dice, std::vector<Cheat>& cheats) {
    if (shortcut.legs.empty()) return;
    std::vector<std::vector<CheatStep>> samples;
    std::size_t most = 0;
    for (const WinStep& step : shortcut.steps.empty()
                                   ? std::vector<WinStep>{{0, shortcut.arrangement, {}, shortcut.legs}}
                                   : shortcut.steps) {
        const bool is_last = samples.size() + 1 >= shortcut.steps.size();
        samples.push_back(
            spread_out(trial, cheat_step(trial.puzzle(), step.arrangement, step.legs), is_last, dice));
        most = std::max(most, samples.back().size());
    }
    for (std::size_t i = 0; i < most; ++i) {
        cheats.push_back({{}, shortcut.route});
        for (const std::vector<CheatStep>& each : samples)
            cheats.back().steps.push_back(each[i % each.size()]);
    }
}

// The cheats of a board lie apart from each other, and its prover lists them quickly.
void list_on_board(const Analysis& analysis, Meter& meter, std::vector<Cheat>& cheats) {
    constexpr std::size_t most_listed = 150;
    const Puzzle& puzzle = *analysis.puzzle;
    Prover prover(puzzle, shortcuts_of(puzzle, analysis.intended->moves.size(), analysis.intended->route));
    Trials trials(1, Trial(puzzle));
    const std::size_t end = meter.done() + usual_analysis_work / 4;
    const std::size_t enough = cheats.size() + most_listed;
    const auto goes_on = [&] {
        return prover.lists_wins() && cheats.size() < enough && meter.done() < end && !meter.cancelled();
    };
    while (const std::optional<Arrangement> found = prover.next_win(trials, meter, goes_on)) {
        const Trace& light = trials.front().light_of(*found);
        cheats.push_back({{cheat_step(puzzle, *found, useful_legs(light))}, route_of(puzzle, light)});
    }
}

}  // namespace

std::vector<Cheat> cheats_in(const Analysis& analysis, Dice& dice, Meter& meter) {
    std::vector<Cheat> cheats;
    Trial trial(*analysis.puzzle);
    for (const Shortcut& shortcut : analysis.shortcuts) add_samples_of(shortcut, trial, dice, cheats);
    meter.add(trial.take_work());
    if (!is_judged_in_steps(*analysis.puzzle, *analysis.intended)) list_on_board(analysis, meter, cheats);
    return cheats;
}

}  // namespace moonbeam
