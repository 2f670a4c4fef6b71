#pragma once

#include "core/check/problem.hpp"
#include "core/solve/analysis.hpp"

namespace moonbeam {

/// An analysis in brief.
struct Health {
    SolveResult result = SolveResult::none_found;  ///< `solved` also where only the stored solution wins.
    std::size_t shortcuts = 0;
    bool too_tight = false;
    std::optional<Precision> precision;
    std::optional<ShortcutVerdict> verdict;
    bool has_open_choice = false;
    std::string explanation;  ///< Of the verdict.
    std::optional<Thinking> thinking;
    bool needs_no_move = false;  ///< It is won at the start or by waiting, so it is never called proved.
    std::optional<Possibility::Answer> skipped_step;
    std::optional<Possibility::Answer> lock_out;

    /// Nothing is known to be wrong with it, which is less than being proved.
    bool is_sound() const {
        return result == SolveResult::solved && shortcuts == 0 && !too_tight && !needs_no_move;
    }
    /// The worst thing about it, or "proved".
    std::string headline() const;
};

Health health_of(const Analysis& analysis);
std::vector<Problem> deep_problems(const Analysis& analysis);

/// A sentence or two on what is proved, or on what stands in the way and how much was searched.
std::string verdict_text(const Analysis& analysis);
/// For a puzzle that is known to be impossible.
std::string why_impossible(const Puzzle& puzzle);
/// What a shortcut gets round, and how fine an aim and how quick a hand it needs. It may be empty.
std::string shortcut_remarks(const Puzzle& puzzle, const Shortcut& shortcut);
/// If it is proved that no win gets three stars, words that say so.
std::optional<std::string> star_fault(const Analysis& analysis);
/// "It has exactly 1 solution."
std::string solutions_text(const SolutionCount& count);

/// "1 piece: moon → m1 → home", or "1 piece in 2 steps: …".
std::string win_text(const Puzzle& puzzle, const Win& win);

}  // namespace moonbeam
