#pragma once

#include "core/solve/prove/boxes/pose_boxes.hpp"
#include "core/solve/prove/cones/cone_tracer.hpp"
#include "core/solve/prove/goals.hpp"
#include "core/solve/prove/obstacle.hpp"

namespace moonbeam {

/// What an arrangement is to do at one tick.
enum class BoxAim : std::uint8_t {
    win,           ///< All that the last tick of a win needs.
    light_houses,  ///< What each tick before that needs, while they fill.
};

/// Bounds the light of all arrangements in a box at once. One thread at a time may use it.
class BoxJudge {
public:
    struct Judgement {
        bool may_win = false;
        std::optional<BoxAxis> axis;  ///< What to halve. None if halving would not help.
        Obstacle obstacle;            ///< Why it would not.
        bool lost_the_light = false;
        bool is_worth_a_try = false;   ///< Light that was followed to its end may win.
        std::uint64_t lit_pieces = 0;  ///< The marks of those that the light may come near.
    };

    BoxJudge(const Puzzle& puzzle, const Goals& goals, const PoseBoxes& boxes);

    Judgement judge(const PoseBox& box, const WinPattern& pattern, BoxAim aim = BoxAim::win);
    /// Whether each arrangement in the box has a piece where the player may not leave it.
    bool is_surely_illegal(const PoseBox& box) {
        pose_actors(box);
        return is_surely_illegal();
    }
    std::size_t take_work();
    /// The cones of a box in one state of the gates, until the next call.
    const ConeTracer& cones_of(const PoseBox& box, std::size_t gate_state, bool sums_up_echoes) {
        pose_actors(box);
        trace(gate_state, sums_up_echoes);
        return tracer_;
    }

    /// Pieces past the 63rd share a mark.
    static std::uint64_t mark_of(std::size_t piece) {
        return std::uint64_t{1} << std::min<std::size_t>(piece, 63);
    }

private:
    /// How much turning and shifting an object blur the light that matters, in units of length.
    struct Blur {
        double by_degree = 0;
        double by_unit = 0;
    };
    /// A light, or something that is not always as the level has it.
    struct Actor {
        Object posed;
        std::optional<std::size_t> piece;
        LooseObject loose;
        LooseOutline outline;  ///< As the player leaves it.
        double reach = 0;
        bool may_be_unmoved = true;
        Blur blur;
        Blur coarse_blur;  ///< Of the light with its echoes summed up.
    };

    Actor* actor_of(ObjectIndex object);
    void pose_actors(const PoseBox& box, bool with_tick_before = false);
    bool is_surely_illegal() const;
    void trace(std::size_t gate_state, bool sums_up_echoes);
    Judgement judge_light(const WinPattern& pattern, BoxAim aim, bool sums_up_echoes);
    bool may_light_houses() const;
    void forget_blurs();
    void note_arrivals(const WinPattern& pattern, std::span<Lighting> lighting);
    void blame_loss(const ConeTracer::Loss& loss);
    /// For light that ends on `target`, `length` along a stretch.
    void blame(std::optional<std::size_t> stretch, double length, const LooseObject& target, double weight);
    void choose_axis(const PoseBox& box, Judgement& judgement) const;

    const Puzzle& puzzle_;
    const PoseBoxes& boxes_;
    const Goals& goals_;
    std::vector<LooseOutline> fixed_outlines_;  ///< Of what is always in the way of pieces.
    std::vector<Actor> actors_;
    std::vector<LooseEdge> edges_;  ///< The fixed ones come first.
    std::size_t fixed_edges_ = 0;
    bool needs_sure_light_ = false;
    ConeTracer tracer_;
    std::vector<Lighting> lighting_;
    bool has_summed_up_ = false;
    Way way_;
    std::vector<Interval> times_;
    std::size_t edge_tests_ = 0;
};

}  // namespace moonbeam
