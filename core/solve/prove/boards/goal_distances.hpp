#pragma once

#include "core/solve/effort.hpp"
#include "core/solve/prove/boards/case_walk.hpp"

namespace moonbeam {

/// How many pieces it takes to bring each ray of a board to each goal, if none is in another's way.
class GoalDistances {
public:
    /// Nothing if the board has gates, or too many rays or goals.
    static std::optional<GoalDistances> of(Board& board, Meter& meter);

    /// False only if the moves that are left cannot light all goals.
    bool may_suffice(const CaseWalk& walk) const;
    /// A guess at the moves that are still needed, if each piece serves once and no light is wasted. It
    /// guides a search for wins, and is no ground for a proof.
    std::size_t likely_moves(const CaseWalk& walk) const;

private:
    using GoalSet = std::uint32_t;
    /// The goals that light may get to with no more moves, with one, with two, and with any number.
    using Prospects = std::array<GoalSet, 4>;
    struct Step;

    explicit GoalDistances(const Board& board) : board_(&board) {}

    static std::optional<std::vector<Step>> all_steps_of(Board& board);
    void find_distances(std::span<const Step> steps);
    void find_prospects(std::span<const Step> steps);
    GoalSet dark_goals(const CaseWalk& walk) const;

    const Board* board_;
    std::vector<std::uint8_t> distances_;  ///< For each ray, each goal.
    std::vector<Prospects> of_rays_;
    /// For all light that can leave a candidate, since one that is on the board may be met again from any
    /// side.
    std::vector<Prospects> of_candidates_;
    std::vector<GoalSet>
        served_with_;  ///< By goal: those that one piece can be the last for, together with it.
};

}  // namespace moonbeam
