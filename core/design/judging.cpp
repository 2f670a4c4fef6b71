#include "core/design/judging.hpp"

#include "core/level/pose.hpp"
#include "core/solve/plays/stepped_win.hpp"

namespace moonbeam {

Analysis look_for_shortcuts(const Level& level, std::size_t proof_work, Meter& meter) {
    constexpr std::size_t first_work = 6000;
    constexpr std::size_t work_for_more_shortcuts = 6000;
    std::size_t done = 0;
    std::optional<std::size_t> enough;
    const Effort effort{
        .work = first_work, .threads = meter.effort().threads, .keep_going = [&](std::size_t now) {
            done = std::max(done, now);
            return !meter.cancelled() && (!enough || done < *enough);
        }};
    const AnalysisExtras extras{.work_for_a_proof = proof_work,
                                .work_without_proof = std::min(proof_work, usual_analysis_work)};
    Analysis analysis = analyse(level, effort, extras, [&](const Analysis& early) {
        if (!enough && !early.shortcuts.empty()) enough = done + work_for_more_shortcuts;
    });
    meter.add(analysis.tries);
    return analysis;
}

std::optional<Win> stored_win(const Puzzle& puzzle, const Level& level, Meter& meter) {
    if (level.solution.empty() || !play_out(level, level.solution).value_or(Outcome{}).won_at)
        return std::nullopt;
    Trial trial(puzzle);
    return win_of(trial, level.solution, meter);
}

std::vector<Pose> stored_poses(const Level& level, Object piece) {
    std::vector<Pose> poses;
    for (const Move& move : in_tick_order(level.solution)) {
        if (move.object != piece.id) continue;
        apply_move(piece, move);
        poses.push_back(pose_of(piece));
    }
    return poses;
}

bool keeps_win(const Level& level, const Win& before, Meter& meter) {
    // A leeway's ends are only found to about this share of it.
    constexpr double share_kept = 0.98;
    const Puzzle puzzle(level);
    const std::optional<Win> win = stored_win(puzzle, level, meter);
    if (!win || win->route != before.route || Trial(puzzle).wins(puzzle.start())) return false;
    if (win->step_count() != before.step_count() || win->tightest_ticks() < before.tightest_ticks())
        return false;
    return std::ranges::equal(win->leeways, before.leeways, [](const Leeway& now, const Leeway& then) {
        return now.width() >= share_kept * then.width();
    });
}

bool is_fair(const Level& level, Meter& meter) {
    const std::optional<Win> win = stored_win(Puzzle(level), level, meter);
    return win && win->slack() >= 1;
}

}  // namespace moonbeam
