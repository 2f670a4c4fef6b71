#include "core/game/solved.hpp"

#include "core/game/game.hpp"

namespace moonbeam {

Tick last_step_tick(const Level& level) {
    Tick last = 0;
    for (const Move& move : level.solution) last = std::max(last, move.tick);
    return last;
}

Tick tick_after_solution(const Level& level) {
    return last_step_tick(level) + (has_gates(level) ? gate_settling_ticks : 0);
}

Tick solved_tick(const Level& level) {
    if (!changes_by_itself(level)) return last_step_tick(level);
    return play_out(level, level.solution).value_or(Outcome{}).won_at.value_or(tick_after_solution(level));
}

Still still_of_solution(const Level& level, Tick tick, const TraceLimits& limits) {
    if (tick > 0 && changes_by_itself(level)) {
        std::vector<Move> due = level.solution;
        std::erase_if(due, [&](const Move& move) { return move.tick != tick; });
        if (Game game(level); game.replay(level.solution, tick) && game.make(due))
            return {game.level(), trace_light(game.scene(), limits)};
    }
    return still_of(solved_state(level, tick), limits);
}

}  // namespace moonbeam
