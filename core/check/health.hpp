#pragma once

#include "core/check/problem.hpp"
#include "core/solve/analysis.hpp"

namespace moonbeam {

/// An analysis in brief.
struct Health {
    SolveResult result = SolveResult::none_found;  ///< `solved` also where only the stored solution wins.
    std::size_t shortcuts = 0;
    bool too_tight = false;
    std::optional<Difficulty> difficulty;

    bool is_sound() const { return result == SolveResult::solved && shortcuts == 0 && !too_tight; }
    /// The worst thing about it, or "solved".
    std::string headline() const;
};

Health health_of(const Analysis& analysis);
std::vector<Problem> deep_problems(const Analysis& analysis);

/// "1 piece: moon → m1 → home".
std::string win_text(const Puzzle& puzzle, const Win& win);

inline constexpr std::string_view timed_moves_note =
    "Only placements that win by waiting were searched, not timed moves.";

}  // namespace moonbeam
