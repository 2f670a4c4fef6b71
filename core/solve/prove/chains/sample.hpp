#pragma once

#include "core/solve/prove/chains/narrowing.hpp"

namespace moonbeam::chains {

/// Two chains that together hold all of one. The second is the likelier to have real light in it.
using Halves = std::array<Chain, 2>;

/// An arrangement in the middle of a chain, and what keeps its light from being real. It only guides the
/// search: whichever way a chain is split, nothing of it is lost. One thread at a time may use it.
class Sample {
public:
    Sample(const Survey& survey, Narrowing& narrowing)
        : survey_(survey), loose_(narrowing.posing()), system_(narrowing.system()), exact_(survey.puzzle) {}

    /// The chain must be the last that was narrowed and solved, and must outlast the use of the sample.
    void take(const Chain& chain, Trial& trial);
    const Arrangement& arrangement() const { return arrangement_; }

    /// If the sample moves too many pieces for all of the chain's patterns, parts the chain by those, or by
    /// whether it moves one of the pieces.
    std::optional<Halves> split_by_moves(const WantedWins& wanted) const;
    /// Parts it so as to leave the sample out. Nothing if that would not help, which for an unfinished chain
    /// means that it is near enough to real light.
    std::optional<Halves> split(Trial& trial) const;

private:
    /// The unknown that leaves the light most in doubt, of those that were offered.
    class Choice;

    void put(std::size_t piece, const Pose& pose);
    void lay_legs();
    std::optional<Vec2> crossing(std::size_t number, const LooseEdge& edge) const;
    void clear_away(std::size_t piece, Trial& trial);
    /// For a leg that `edge` stops at `point`.
    std::optional<Halves> split_round(std::size_t number, const LooseEdge& edge, Vec2 point) const;
    std::optional<Halves> split_for_pose(std::size_t piece, Trial& trial) const;
    std::optional<Halves> split_for_leg(std::size_t number) const;

    const Survey& survey_;
    const Posing& loose_;
    const LinearSystem& system_;
    Posing exact_;
    const Chain* chain_ = nullptr;
    bool is_complete_ = false;
    PieceSet lit_ = 0;  ///< The pieces whose poses the chain has a say in.
    Arrangement arrangement_;
    std::vector<Segment> legs_;
};

}  // namespace moonbeam::chains
