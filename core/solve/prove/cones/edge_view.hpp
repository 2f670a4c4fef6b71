#pragma once

#include "core/solve/prove/cones/cone.hpp"

namespace moonbeam {

/// What is nearer than this to a beam's start or end may be touching it, and then other rules decide.
inline constexpr double clearance_of_ends = 10 * cone_slack;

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

}  // namespace moonbeam
