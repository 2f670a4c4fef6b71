#include "editor/level/view/step_words.hpp"

#include <fmt/core.h>

#include "core/io/text.hpp"
#include "core/play/session/time_text.hpp"

namespace moonbeam::editor {

StepsVerdict verdict_on_steps(const Canvas& canvas) {
    const Level& level = canvas.level();
    const SolutionRun* run = canvas.derived().solution().run();
    if (level.solution.empty()) return {"No solution", "Add a step, or win a playtest and store it."};
    if (run == nullptr) return {"Playing…"};
    if (run->refused_at)
        return {"Not legal", fmt::format("{}: {}", step_title(level, *run->refused_at), run->fault),
                theme::error};
    if (run->won_at)
        return {"Wins at " + seconds_text(*run->won_at + 1), "Click a step of the solution, or drag it.",
                theme::player};
    if (run->fault.empty()) return {"Not known", "The level is too large to play the solution to its end."};
    return {"Does not win", run->fault, theme::error};
}

std::string step_title(const Level& level, Tick tick) {
    const std::vector<Tick> ticks = step_ticks(level);
    return fmt::format("Step {}, at {}", std::ranges::lower_bound(ticks, tick) - ticks.begin() + 1,
                       seconds_text(tick));
}

std::string step_deeds(const Level& level, Tick tick) {
    constexpr std::size_t longest = 200;
    std::string deeds;
    for (const Move& move : level.solution) {
        const char* verb = move.tray.value_or(false) ? "puts back"
                           : move.position           ? "moves"
                           : move.angle              ? "turns"
                                                     : nullptr;
        if (move.tick == tick && verb != nullptr && deeds.size() < longest)
            deeds += fmt::format("{}{} {}", deeds.empty() ? "" : ", ", verb, move.object);
    }
    return deeds.empty() ? "does nothing yet" : shortened(deeds, longest);
}

std::string solved_caption(const Canvas& canvas) {
    if (!canvas.edited.show_solved || !canvas.step_lanes() || canvas.level().solution.empty()) return {};
    if (const std::optional<Tick> step = canvas.picked_step())
        return step_title(canvas.level(), *step) + ". Turn or move pieces to set what it does.";
    const SolutionRun* run = canvas.derived().solution().run();
    if (!canvas.shows_win() || run == nullptr) return {};
    return run->won_at ? "The moment of the win" : "After the last step";
}

}  // namespace moonbeam::editor
