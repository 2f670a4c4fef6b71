#include "editor/level/derived/route_card.hpp"

#include "core/check/health.hpp"

namespace moonbeam::editor {

RouteCard make_route_card(const Puzzle& puzzle, const Shortcut& win) {
    constexpr Tick pause = ticks_per_second * 2 / 3;
    RouteCard card{win, shortcut_remarks(puzzle, win), puzzle.level()};
    card.posed.solution = win.moves;
    card.posed = posed_at(solved_state(card.posed), win.arrangement.moment);
    Trial trial(puzzle);
    trial.arrange(win.arrangement);
    card.trace = trial.light();
    Switches switches;
    switches.follow(card.posed, card.trace);
    card.posed = posed_at(card.posed, 0, switches.signals());

    card.replay = {puzzle.level(), win.moves, win.won_at + pause};
    if (has_motion(puzzle.level()) || has_bodies(puzzle.level())) return card;
    std::vector<Move> one_by_one = win.moves;
    for (Tick tick = 0; Move & move : one_by_one) move.tick = tick += pause;
    if (const std::optional<Tick> won_at = play_out(puzzle.level(), one_by_one).value_or(Outcome{}).won_at)
        card.replay = {puzzle.level(), std::move(one_by_one), *won_at + pause};
    return card;
}

}  // namespace moonbeam::editor
