#pragma once

#include "core/solve/prove/cones/cone.hpp"

namespace moonbeam {

enum class Face : std::uint8_t { front, back };

/// A loose edge in the frame of one cone.
class EdgeView {
public:
    /// `slopes` are those of the cone's lines.
    EdgeView(const Cone& cone, Interval slopes, const LooseEdge& edge);

    const LooseEdge& edge() const { return *edge_; }

    /// Whether it may be ahead of the cone's start, and not wholly to one side of its lines.
    bool may_be_in(const Cone& cone) const;
    /// The lines of `cone` that may meet this face, if nothing else is in their way.
    Bundle hits_on(Face face, const Cone& cone) const;
    /// Between which fractions of its length `hits` may land.
    Interval span_of(const Bundle& hits) const;
    /// The depths of that stretch.
    Interval depths_of(Interval span) const;

    /// Takes out of `parts` the lines that meet it between `depths`, in whichever pose it is.
    void cast_shadow(Interval depths, std::vector<Bundle>& parts) const;

private:
    /// Lines of the cone that are over `top` are over the real point, and likewise under `bottom`.
    struct End {
        Vec2 top;
        Vec2 bottom;
        Interval depths;
    };

    static End end_for(const Cone& cone, Interval slopes, const LoosePoint& point, Vec2 centre);
    End end_at(double fraction) const;
    Vec2 margin() const { return {0, cone_slack + 2 * edge_->bulge}; }

    const LooseEdge* edge_;
    End a_;
    End b_;
    End along_;  ///< From a to b.
};

/// Follows cones among loose edges. Whichever poses the objects have within their bounds, each leg of the
/// real light is in one of the cones, and whatever it lights is among the arrivals.
class ConeTracer {
public:
    /// A cone, and how the light came to be in it.
    struct Stretch {
        Cone cone;
        LooseObject source;  ///< The light, or what the cone leaves.
        Color color = Color::white;
        bool is_sure = false;  ///< For all poses, the light does come this way.
        std::optional<std::size_t> parent;
        const LooseEdge* edge = nullptr;  ///< The one that it leaves.
        bool goes_straight_on = false;
        double parent_length = 0;
        std::uint64_t touched = 0;  ///< The marks of what is in it or near it.
        /// Set if it stands for all light from `edge` to this one, however that came there.
        const LooseEdge* all_light_to = nullptr;
        bool has_exact_way = true;  ///< Its parents are just what the light has met.
        /// The game traces it before any other light of the same source, which could use up the budget.
        bool comes_first = false;
    };
    /// Where a stretch may end, or for a checkpoint, what it may pass.
    struct Arrival {
        std::size_t stretch = 0;
        LooseObject object;
        double length = 0;
        bool is_sure = false;
    };
    /// A place past which the light was not followed, so that it may go anywhere.
    struct Loss {
        enum class Cause : std::uint8_t { too_wide, too_many, bent };

        Cause cause = Cause::too_wide;
        std::optional<std::size_t> stretch;  ///< None if the object is a light.
        LooseObject object;
        double length = 0;
    };

    explicit ConeTracer(const Level& level);

    void clear();
    /// `light` is in the middle of its poses. Sure light is worked out only if `is_sure`.
    void add_light(const Object& light, const LooseObject& loose, bool is_sure);
    /// It stops at the first loss. If it `sums_up_echoes`, light that keeps coming back between two edges
    /// becomes one wide cone, which is coarse but comes to an end.
    void follow(std::span<const LooseEdge> edges, bool sums_up_echoes);

    const std::vector<Stretch>& stretches() const { return stretches_; }
    const std::vector<Arrival>& arrivals() const { return arrivals_; }
    const std::optional<Loss>& loss() const { return loss_; }

private:
    void look_along(std::size_t number, std::span<const LooseEdge> edges);
    void meet(std::size_t number, const EdgeView& view, Face face);
    /// True if a wide cone now stands for the light of this stretch on `edge`.
    bool sum_up_echo(std::size_t number, const LooseEdge& edge);
    /// Light is not sure to arrive if other light of its source may use up the budget first.
    void allow_for_the_budget();
    bool was_crossed_on_this_line(std::size_t number, const LooseEdge& edge) const;
    /// Takes out the lines that something stops before `depth`.
    Bundle unshaded(const Cone& cone, const Bundle& hits, const EdgeView& target, double depth);
    /// Whether every line meets one of the edges that `is_target` picks before it can meet any other.
    template <class IsTarget>
    bool surely_meets(const Cone& cone, const IsTarget& is_target);

    const Level& level_;
    std::size_t legs_always_traced_;
    std::vector<Stretch> stretches_;
    std::vector<Arrival> arrivals_;
    std::optional<Loss> loss_;
    bool sums_up_echoes_ = false;

    // Room to work in.
    std::vector<EdgeView> views_;
    std::vector<Bundle> parts_;
    std::vector<Vec2> corners_;
};

}  // namespace moonbeam
