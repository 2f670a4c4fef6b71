#pragma once

#include "core/solve/prove/cones/cone.hpp"
#include "core/solve/prove/cones/estimate.hpp"

namespace moonbeam {

/// Roughly how far a beam's direction changes at a surface, in radians, for each radian by which it was
/// turned before, and for each unit by which it was shifted. No bound rests on it.
struct Gain {
    double by_turn = 1;
    double by_shift = 0;
};

/// Where the beams of a cone land on glass or on a curve, and at what angles. It bounds what leaves there.
class Incidence {
public:
    /// For `hits` on the front or the back of a straight edge, between the fractions `span` of its length.
    static Incidence on_face(const Cone& cone, const Bundle& hits, const LooseEdge& edge, bool is_front,
                             Interval span);
    /// For `lines` where they enter the circle of `edge`, or where they leave it. Nothing if none does so on
    /// its arc and after the cone's start.
    static std::optional<Incidence> on_circle(const Cone& cone, const Bundle& lines, const LooseEdge& edge,
                                              bool from_hollow);
    /// For beams that come from the hollow with these `sines`, and land up to `half_degrees` from where the
    /// circle's radius is `spoke` in the middle pose.
    static Incidence round_about(const LooseEdge& edge, Vec2 spoke, double half_degrees, Interval sines);

    /// Where the beams land next, after a reflection in the hollow. They come at the same angles, which their
    /// cone would not show. Nothing if all miss the arc.
    std::optional<Incidence> next_in_hollow(const LooseEdge& edge) const;

    /// Of the angle from the normal. From a hollow, it is positive for beams that head clockwise round it.
    Interval sines() const { return sines_; }
    double widest_sine() const { return std::max(-sines_.from, sines_.to); }
    double least_sine() const { return std::max({0.0, sines_.from, -sines_.to}); }
    /// Between which angles from the normal the beams come, in degrees.
    Interval angles() const;
    Interval depths_in(const Cone& cone) const;
    /// Whether each of the lines that meets the circle does so well within the arc.
    bool is_within_arc() const { return is_within_arc_; }

    /// These give nothing if the beams go too many ways. `ratio` is the index before over the index beyond.
    std::optional<Cone> refracted(double ratio) const;
    std::optional<Cone> reflected() const;
    Gain gain_of_refraction(double ratio) const;
    Gain gain_of_reflection() const;

private:
    /// The lines in terms of the first two unknowns.
    struct Lines {
        PointEstimate point;
        PointEstimate direction;
    };

    Incidence(Vec2 origin, Vec2 axis) : origin_(origin), axis_(axis) {}

    Lines take_lines(const Bundle& lines, double depth);
    PointEstimate turned_in(const LoosePoint& way) const;
    PointEstimate framed(LoosePoint point) const;
    /// `way` is fixed to the object, and is given for its middle pose.
    PointEstimate swung(const LoosePose& pose, Vec2 way) const;
    /// Goes on from the sine and the cosine. False if all beams miss the arc.
    bool land_on_arc(const LooseEdge& edge, const PointEstimate& direction, bool from_hollow);
    PointEstimate reflected_direction() const { return normal_.across() * sine_ - normal_ * cosine_; }
    std::optional<Cone> leaving(const PointEstimate& direction) const;

    Vec2 origin_;
    Vec2 axis_;
    /// The first two unknowns lie in the hull of these.
    std::array<Vec2, Bundle::most_corners> corners_;
    std::size_t corner_count_ = 0;
    PointEstimate point_;
    PointEstimate normal_;  ///< It points the way that the beams were going.
    Estimate sine_;
    Estimate cosine_;
    Interval sines_;
    double curvature_ = 0;
    bool is_within_arc_ = false;
};

/// A beam that touches a circle stays within the slack of it for this far.
inline double graze_length(const Arc& arc) {
    return std::sqrt(2 * arc.radius * cone_slack) + 10 * cone_slack;
}

}  // namespace moonbeam
