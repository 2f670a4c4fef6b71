#pragma once

#include "core/level/level.hpp"
#include "core/light/surface.hpp"

// Geometry whose place is known only within bounds.
namespace moonbeam {

/// Half the size of a box that holds the box of size 2 × `half`, moved by a share of each of `ways`.
Vec2 half_size_round(std::span<const Vec2> ways, Vec2 half = {});

/// Anywhere at `centre` plus or minus a share of each of `spread`.
struct LoosePoint {
    Vec2 centre;
    std::array<Vec2, 4> spread{};

    Bounds bounds() const;
};

LoosePoint point_between(const LoosePoint& from, const LoosePoint& to, double fraction);

/// A set of poses.
struct LoosePose {
    Vec2 position;
    double angle = 0;
    std::array<Vec2, 2> shifts{};  ///< The position may be off by a share of each, either way.
    double swing = 0;              ///< The angle may be off by this many degrees, either way.

    double swing_radians() const;
    double most_shift() const { return length(shifts[0]) + length(shifts[1]); }
    /// Where a point of the object may be, given where it is in the middle pose.
    LoosePoint loosened(Vec2 point) const;
};

/// An object in any of a set of poses.
struct LooseObject {
    ObjectIndex index = 0;
    LoosePose pose;
    bool is_fixed = true;  ///< It is exactly where the level has it.
    /// Set in the `touched` of each cone that comes near it.
    std::uint64_t mark = 0;
};

/// The most of its arc that a chord spans. It is then within a 400th of the radius of it.
inline constexpr double chord_degrees = 7.5;

/// A straight surface, or the chord of a short stretch of a round one.
struct LooseEdge {
    LooseObject owner;
    LoosePoint a;
    LoosePoint b;
    Segment middle;    ///< Where it is in the middle pose.
    double bulge = 0;  ///< How far the real surface may be from the chord.
    Material front = Material::wall;
    Material back = Material::wall;
    std::optional<Arc> arc;  ///< All of the round surface, in the middle pose.

    /// How far the real surface may be from `middle`, in any pose.
    double play() const;
};

/// Whether they still cross if their points are moved by up to `margin` in all.
bool cross_deeply(const Segment& first, const Segment& second, double margin);
bool come_within(const Segment& first, const Segment& second, double gap);

/// An outline, each point of which may be up to `play` from where it is drawn.
struct LooseOutline {
    const Object* object = nullptr;  ///< Only its kind is read.
    Outline outline;
    Bounds bounds;
    double play = 0;
};

/// `object` is the owner in its middle pose.
void add_loose_edges(const Object& object, const LooseObject& owner, std::vector<LooseEdge>& edges);
inline constexpr ObjectIndex level_edge_owner = std::numeric_limits<ObjectIndex>::max();
/// The level's own edge, which stops light as a wall does.
void add_level_edges(const Bounds& level, std::vector<LooseEdge>& edges);

}  // namespace moonbeam
