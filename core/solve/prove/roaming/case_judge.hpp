#pragma once

#include "core/solve/prove/boxes/pose_boxes.hpp"
#include "core/solve/prove/roaming/anchor.hpp"
#include "core/solve/prove/roaming/spread.hpp"

namespace moonbeam {

/// A piece that goes anywhere, and the first house whose way has it.
struct Roamer {
    std::size_t piece = 0;
    std::size_t house = 0;  ///< Its number among the watched ones.
};

struct WatchedHouse {
    ObjectIndex object = 0;
    WayWatch watch;
    std::span<const Region> lead_there;  ///< By cell. None if they are not known.
};

/// A set of arrangements.
struct RoamingCase {
    PoseBox box;                  ///< The roamers' angles, and the poses of the other pieces.
    std::vector<Roamer> roamers;  ///< In the order in which the ways meet them.
    std::vector<Anchor> anchors;  ///< Of the first few.
    std::uint64_t seed = 0;       ///< For trying one of them.
};

/// Whether the box lets the piece go anywhere.
bool may_roam(const Puzzle& puzzle, const PoseBox& box, std::size_t piece);

/// Tells whether each house may have a way in some arrangement of a case. One thread at a time may use it.
class CaseJudge {
public:
    struct Judgement {
        bool may_win = false;
        /// Smaller cases that hold all its wins. None if cutting it up would not help.
        std::vector<RoamingCase> parts;
        bool has_whole_ways = false;
        std::vector<bool> is_near_light;  ///< By piece, if it has whole ways.
    };

    CaseJudge(const Puzzle& puzzle, const RoamingSetting& setting, const PoseBoxes& boxes);

    /// It shrinks the case's anchors to where the light can be.
    Judgement judge(RoamingCase& open, std::span<const WatchedHouse> houses);
    std::size_t take_work();

private:
    /// How much each doubt about a piece blurs the ways that were found, in units of length.
    struct Blur {
        double by_degree = 0;
        double by_unit = 0;
        bool is_met_again = false;
    };

    LooseObject pose(const PoseBox& box, ObjectIndex object);
    /// False if two of them surely cross.
    bool put_pieces(const RoamingCase& open);
    /// Follows the light to one more roamer. Gives a judgement if that ends the matter.
    std::optional<Judgement> meet(RoamingCase& open, std::size_t roamer, const WatchedHouse& house);
    Judgement anchored(const RoamingCase& open, std::span<const FloorPlan::Patch> places,
                       std::span<const Region> in_reach_of) const;
    void blame(std::optional<Vec2> arrival);
    Judgement lost(const RoamingCase& open);
    Judgement halved(const RoamingCase& open) const;
    Judgement halved(const RoamingCase& open, BoxAxis axis) const;

    const Puzzle& puzzle_;
    const RoamingSetting& setting_;
    const PoseBoxes& boxes_;
    LightSpread spread_;
    BodyFinder bodies_;
    std::vector<Object> posed_;  ///< By piece, in the middle of its poses.
    std::vector<Blur> blurs_;    ///< By piece.
    std::vector<LooseEdge> edges_;
    std::size_t steps_ = 0;
};

}  // namespace moonbeam
