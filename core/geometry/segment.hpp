#pragma once

#include <array>
#include <optional>

#include "core/geometry/bounds.hpp"

namespace moonbeam {

struct Segment {
    Vec2 a;
    Vec2 b;

    bool operator==(const Segment&) const = default;
};

enum class SegmentRelation {
    apart,
    crossing,   ///< They meet inside both. A hit.
    touching,   ///< An end of one lies on the other. A hit.
    collinear,  ///< They lie on one line and share at least a point. Not a hit.
};

struct SegmentMeeting {
    SegmentRelation relation = SegmentRelation::apart;
    std::optional<Vec2> point;  ///< Set for a hit.
};

/// Decided by the exact signs of four cross products, with no tolerance.
SegmentMeeting intersect(const Segment& first, const Segment& second);

/// Which side of one segment's line an end of the other is on. The sign is exact, and the product rounded.
struct SideTest {
    double product = 0;
    int sign = 0;
};
/// The same, recording the ends of `first` against `second`, and then those of `second` against `first`.
SegmentMeeting intersect(const Segment& first, const Segment& second, std::array<SideTest, 4>& steps);

/// Where on `segment` the point nearest to `point` is: 0 at `a`, 1 at `b`.
inline double nearest_fraction(const Segment& segment, Vec2 point) {
    const Vec2 along = segment.b - segment.a;
    const double squared = dot(along, along);
    return squared > 0 ? std::clamp(dot(point - segment.a, along) / squared, 0.0, 1.0) : 0;
}

inline Vec2 nearest_point(const Segment& segment, Vec2 point) {
    return lerp(segment.a, segment.b, nearest_fraction(segment, point));
}

inline double distance(const Segment& segment, Vec2 point) {
    return distance(nearest_point(segment, point), point);
}
inline bool touches(const Segment& segment, Vec2 point) {
    return touches(nearest_point(segment, point), point);
}
inline double length(const Segment& segment) {
    return distance(segment.a, segment.b);
}
constexpr Bounds bounds_of(const Segment& segment) {
    return bounds_of(segment.a, segment.b);
}

/// Where an edge passes the height `y`. Of its two ends, only the upper one counts as on it.
inline std::optional<double> x_at_height(const Segment& edge, double y) {
    if ((edge.a.y > y) == (edge.b.y > y)) return std::nullopt;
    return lerp(edge.a, edge.b, (y - edge.a.y) / (edge.b.y - edge.a.y)).x;
}

/// The part of `segment` inside `bounds`.
std::optional<Segment> clip(const Segment& segment, const Bounds& bounds);

}  // namespace moonbeam
