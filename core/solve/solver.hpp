#pragma once

#include "core/solve/effort.hpp"
#include "core/solve/puzzle/win.hpp"

// Each of these gives what it has found if it is stopped, or if its meter is spent.
namespace moonbeam {

enum class SolveResult : std::uint8_t { solved, none_found, impossible };
constexpr std::string_view name_of(SolveResult result) {
    return result == SolveResult::solved       ? "solved"
           : result == SolveResult::impossible ? "impossible"
                                               : "none-found";
}

struct Solving {
    SolveResult result = SolveResult::none_found;
    std::optional<Win> win;
};

/// Searches for a win, with as few steps as it can.
Solving solve(const Puzzle& puzzle, Meter& meter);

/// The fewest pieces that any win leaves moved, as the stars count them, given a win that leaves `known`.
/// Nothing unless that is proved.
std::optional<std::size_t> fewest_pieces(const Puzzle& puzzle, std::size_t known, Meter& meter);

/// The wins of a board that have no idle move. Two are the same if their light takes the same path.
struct SolutionCount {
    /// One arrangement for each, which the game has confirmed. Their order does not depend on the threads.
    std::vector<Arrangement> found;
    bool is_all = false;
};
/// Nothing if the puzzle is no board.
std::optional<SolutionCount> count_solutions(const Puzzle& puzzle, Meter& meter);

}  // namespace moonbeam
