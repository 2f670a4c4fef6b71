#include "core/solve/steps/step_solver.hpp"

#include "core/solve/plays/stepped_win.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_rival_wins = 4;

}  // namespace

bool may_need_steps(const Puzzle& puzzle) {
    const auto is_a_zone = [&](const Puzzle::Piece& piece) {
        return puzzle.level().objects[piece.object].is<Zone>();
    };
    return !puzzle.pieces().empty() && (puzzle.is_timed() || std::ranges::any_of(puzzle.pieces(), is_a_zone));
}

StepSolver::StepSolver(const Puzzle& puzzle, const Landmarks& landmarks, Meter& meter)
    : puzzle_(puzzle),
      landmarks_(landmarks),
      questions_(puzzle),
      any_(questions_, landmarks, Playthrough(puzzle, meter), std::nullopt, meter.effort().seed) {}

bool StepSolver::is_content() const {
    return fewest_steps_ && wins_played_ >= most_rival_wins && (!shorter_ || shorter_->has_proved_none());
}

std::optional<Win> StepSolver::advance(Trials& trials, Meter& meter) {
    const bool seeks_shorter =
        shorter_ && !shorter_->has_proved_none() && (wins_played_ >= most_rival_wins || turn_++ % 2 == 0);
    const std::optional<Steps> steps = (seeks_shorter ? *shorter_ : any_).advance(trials, meter);
    if (!steps) return std::nullopt;
    std::optional<Win> win = lean_win(trials.front(), moves_of(*steps), meter);
    ++wins_played_;
    if (!win || win->step_count() > fewest_steps_.value_or(win->step_count())) return std::nullopt;
    if (win->step_count() == fewest_steps_) return win;
    fewest_steps_ = win->step_count();
    wins_played_ = 0;
    for (const WinStep& step : win->steps) questions_.suggest(step.arrangement);
    shorter_.reset();
    if (*fewest_steps_ > 1)
        shorter_.emplace(questions_, landmarks_, Playthrough(puzzle_, meter),
                         std::min(*fewest_steps_ - 1, most_planned_steps),
                         mixed(meter.effort().seed, *fewest_steps_));
    return win;
}

}  // namespace moonbeam
