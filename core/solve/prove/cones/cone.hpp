#pragma once

#include <array>
#include <vector>

#include "core/solve/prove/cones/loose.hpp"

namespace moonbeam {

/// A convex set of lines y = offset + slope × x. Each line is the point (slope, offset), so the set is a
/// polygon, and the lines that pass on one side of a place are a half-plane. Where a bundle cannot be exact,
/// it holds too many lines, and never too few.
class Bundle {
public:
    static constexpr std::size_t most_corners = 18;

    // Most have four or five corners. Clearing and copying the room for all took half of a proof's time.
    Bundle() noexcept {}  // NOLINT(modernize-use-equals-default): that would clear it
    Bundle(const Bundle& other) noexcept { *this = other; }
    Bundle& operator=(const Bundle& other) noexcept {
        if (this == &other) return *this;
        count_ = 0;
        for (const Vec2 corner : other.corners()) add(corner);
        return *this;
    }
    ~Bundle() = default;

    /// The smallest one that holds `lines`, with each also moved up and down by `margin`. It sorts them.
    static Bundle round(std::span<Vec2> lines, double margin);

    bool empty() const { return count_ == 0; }
    std::span<const Vec2> corners() const { return {room_.corners(), count_}; }

    /// The lines for which `dot(line, weights) >= least`.
    Bundle where(Vec2 weights, double least) const;
    /// Those whose y at `place.x` is at least `place.y`.
    Bundle over(Vec2 place) const { return where({place.x, 1}, place.y); }
    Bundle under(Vec2 place) const { return where({-place.x, -1}, -place.y); }

    /// The y of its lines at `x`.
    Interval heights_at(double x) const {
        Interval heights{infinity, -infinity};
        for (const Vec2 line : corners()) {
            heights.from = std::min(heights.from, line.y + line.x * x);
            heights.to = std::max(heights.to, line.y + line.x * x);
        }
        return heights;
    }

private:
    /// Room for corners, which has no values until they are set.
    union Room {
        Room() noexcept {}  // NOLINT(modernize-use-equals-default): that would be deleted
        Vec2* corners() { return all.data(); }
        const Vec2* corners() const { return all.data(); }

        std::array<Vec2, most_corners> all;
    };

    void add(Vec2 corner) { room_.corners()[count_++] = corner; }

    Room room_;
    std::size_t count_ = 0;
};

/// How much wider than exact every cone and every target is made. It covers rounding, and the touching
/// distance several times over.
inline constexpr double cone_slack = 10 * touch_distance;

/// Slopes stay within 1, which the allowances for touching count on.
constexpr double steepest_slope = 1;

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

/// Holds every beam that runs from any of some edges to a straight one. Nothing if those go too many ways.
std::optional<Cone> cone_between(std::span<const LooseEdge> from, const LooseEdge& to);

/// Together they hold every beam that leaves a round object on one side.
std::vector<Cone> cones_from_curve(std::span<const LooseEdge> chords, bool into_hollow);

}  // namespace moonbeam
