#pragma once

#include "core/solve/prove/boxes/bundle.hpp"
#include "core/solve/prove/boxes/loose.hpp"

namespace moonbeam {

/// How much wider than exact every cone and every target is made. It covers rounding, and the touching
/// distance several times over.
inline constexpr double cone_slack = 10 * touch_distance;

/// A set of beams. They are `lines` in a frame whose x, the depth, runs from `origin` along `axis`.
struct Cone {
    Vec2 origin;
    Vec2 axis;
    Bundle lines;
    Interval start;  ///< The depths at which its beams set off.

    Vec2 turned_in(Vec2 way) const { return {dot(axis, way), cross(axis, way)}; }
    Vec2 framed(Vec2 point) const { return turned_in(point - origin); }
    Interval depths_of(const LoosePoint& point) const;
};

/// A light or a mirror that may swing further than this, in degrees, sends light too many ways for one cone.
inline constexpr double widest_swing = 12;

/// Holds `ray`, which a light sends from the middle of `pose`, for all of its poses.
Cone cone_from_light(const Ray& ray, const LoosePose& pose);

/// Holds what `edge` makes of the `hits` of `cone`, which land between the fractions `span` of its length.
/// Nothing if those beams go too many ways.
std::optional<Cone> reflected(const Cone& cone, const Bundle& hits, const LooseEdge& edge, Interval span);

/// Holds every beam that runs from one straight edge to another. Nothing if those go too many ways.
std::optional<Cone> cone_between(const LooseEdge& from, const LooseEdge& to);

}  // namespace moonbeam
