#pragma once

#include "core/solve/prove/boxes/clocks.hpp"
#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam {

/// A set of poses of one piece.
struct PoseRange {
    std::array<Interval, 3> values{};  ///< For each of its freedoms.
    bool keeps_place = false;          ///< It is where it starts, which may be the tray, or off its grid.
    bool keeps_angle = false;
};

/// A set of arrangements, to be searched for the wins of one pattern.
struct PoseBox {
    std::vector<PoseRange> pieces;
    std::size_t pattern = 0;
    /// Boxes share this if they have the same pattern, and keep the same pieces as they start.
    std::size_t question = 0;
    std::vector<Interval> times;  ///< On each clock of a level that moves.
};

/// One freedom of one piece, or else a clock.
struct BoxAxis {
    std::size_t piece = 0;
    std::size_t freedom = 0;
    std::optional<std::size_t> clock;
};

/// Makes, measures and halves the boxes of one puzzle.
class PoseBoxes {
public:
    explicit PoseBoxes(const Puzzle& puzzle);

    const Clocks& clocks() const { return clocks_; }

    /// Boxes that hold every arrangement of the wanted wins. Nothing if it takes too many.
    std::optional<std::vector<PoseBox>> covering(const WantedWins& wanted) const;

    bool is_on_board(std::size_t piece, const PoseRange& range) const;
    bool holds_start(std::size_t piece, const PoseRange& range) const;
    /// The value that the piece starts with, if `values` hold it. An angle that wraps may be whole turns off.
    std::optional<double> start_among(const Freedom& freedom, Interval values) const;
    LoosePose loose_pose(std::size_t piece, const PoseRange& range) const;
    /// A pose that the rights allow, near the middle.
    Pose middle(std::size_t piece, const PoseRange& range) const;
    /// 0 if it cannot be halved.
    double width(const PoseBox& box, BoxAxis axis) const;
    std::array<PoseBox, 2> halves(const PoseBox& box, BoxAxis axis) const;
    /// Keeps only the poses that have one of these values. False if there are none.
    bool narrow(PoseBox& box, BoxAxis axis, Interval values) const;

private:
    /// Ranges that together hold every pose of the piece.
    std::vector<PoseRange> all_poses_of(std::size_t piece) const;

    const Puzzle& puzzle_;
    Clocks clocks_;
    /// By piece and freedom: the values that it can take, in order. None if it is free or has very many.
    std::vector<std::array<std::vector<double>, 3>> stops_;
};

}  // namespace moonbeam
