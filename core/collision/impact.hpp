#pragma once

#include "core/collision/separating_axes.hpp"
#include "core/geometry/arc.hpp"
#include "core/geometry/segment.hpp"

namespace moonbeam {

// When a moving shape first presses into a still one. One that starts in contact hits at once if it heads
// further in, and not at all if it heads out. A path that sinks in by no more than `skin` is a miss, which
// lets a shape slide over a seam.

struct Impact {
    double fraction = 0;  ///< Of the travel.
    Vec2 normal;          ///< Towards the mover.
    bool hollow = false;  ///< It met the inside of an arc.
};

inline std::optional<Impact> impact(const Circle& mover, Vec2 travel, const Circle& still, double skin = 0) {
    const Vec2 offset = mover.centre - still.centre;
    const double closing = -dot(offset, travel);
    if (closing <= 0) return std::nullopt;
    const double reach = mover.radius + still.radius;
    const double squared_travel = dot(travel, travel);
    const Vec2 nearest = offset + travel * std::min(1.0, closing / squared_travel);
    if (dot(nearest, nearest) >= reach * reach) return std::nullopt;
    const double start = length(offset);
    if (length(nearest) >= std::min(reach, start) - skin) return std::nullopt;
    // The smaller root, in the form that has no cancellation.
    const double excess = std::max(0.0, start - reach) * (start + reach);
    const double aside = cross(offset, travel);
    const double fraction =
        excess / (closing + std::sqrt(std::max(0.0, squared_travel * reach * reach - aside * aside)));
    return Impact{fraction, normalized(offset + travel * fraction)};
}

std::optional<Impact> impact(const Circle& mover, Vec2 travel, const Segment& still, double skin = 0);
std::optional<Impact> impact(const Circle& mover, Vec2 travel, const Arc& still, double skin = 0);
std::optional<Impact> impact(const Convex& mover, Vec2 travel, const Convex& still, double skin = 0);

/// Quicker, for circles and for polygons without a radius. A circle that starts inside a polygon meets its
/// edges from within, as it would a closed wall's.
std::optional<Impact> impact_on_outline(const Convex& mover, Vec2 travel, const Convex& still, double skin);

inline void keep_earlier(std::optional<Impact>& best, const std::optional<Impact>& other) {
    if (other && (!best || other->fraction < best->fraction)) best = other;
}

}  // namespace moonbeam
