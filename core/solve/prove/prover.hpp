#pragma once

#include "core/solve/prove/boards/board_proof.hpp"
#include "core/solve/prove/boards/goal_distances.hpp"

namespace moonbeam {

/// Finds a win that a demand names, or proves that there is none. It works in small steps, so that it can
/// take turns with a search.
class Prover {
public:
    Prover(const Puzzle& puzzle, Demand demand);
    Prover(const Prover&) = delete;
    Prover& operator=(const Prover&) = delete;
    ~Prover() = default;

    /// What it gives has been won in the real game. It can go on afterwards, and may give the same again.
    std::optional<Arrangement> advance(Trials& trials, Meter& meter);

    bool finished() const;
    /// Whether it has finished without leaving out any case.
    bool covered_all() const;
    bool has_proved_none() const { return covered_all() && !has_found_; }
    /// Whether it has a fair chance of a proof, given time.
    bool is_hopeful() const;
    bool is_on_a_board() const { return board_ != nullptr; }
    /// Whether it has had less than its share of the work since it began. The share is small if it has no
    /// hope.
    bool is_due(const Meter& meter) const;
    /// What stands in the way of a proof, for as long as there is none.
    Obstacle obstacle() const;
    std::size_t cases() const;

private:
    std::optional<ObjectIndex> piece_that_goes_anywhere() const;
    std::optional<Arrangement> scout(Trials& trials, Meter& meter);

    const Puzzle& puzzle_;
    Demand demand_;
    std::optional<Obstacle> refusal_;
    std::unique_ptr<Board> board_;
    std::vector<std::unique_ptr<Proof>> proofs_;  ///< They take turns, and any one of them is enough.
    bool has_found_ = false;
    std::optional<std::size_t> began_at_;
    std::size_t work_ = 0;

    // On a board, quick walks that waste little light come upon most wins long before the whole walk would.
    std::optional<GoalDistances> distances_;
    std::unique_ptr<BoardProof> scout_;
    bool is_scouting_ = true;
    std::size_t scouts_sent_ = 0;
    std::size_t turns_ = 0;
};

/// The fewest pieces that any win moves, given a win that moves `known`. Nothing unless that is proved.
std::optional<std::size_t> fewest_pieces(const Puzzle& puzzle, std::size_t known, Meter& meter);

/// The wins of a board that have no idle move. Two are the same if their light takes the same path.
struct SolutionCount {
    std::size_t found = 0;
    bool is_all = false;
};
/// Nothing if the puzzle is no board.
std::optional<SolutionCount> count_solutions(const Puzzle& puzzle, Meter& meter);

}  // namespace moonbeam
