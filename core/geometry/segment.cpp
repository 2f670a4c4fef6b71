#include "core/geometry/segment.hpp"

#include "core/geometry/orientation.hpp"

namespace moonbeam {
namespace {

Vec2 crossing_point(const Segment& first, const Segment& second) {
    const Vec2 along = second.b - second.a;
    const double from_a = std::abs(cross(along, first.a - second.a));
    const double from_b = std::abs(cross(along, first.b - second.a));
    const double fraction = from_a + from_b > 0 ? from_a / (from_a + from_b) : 0.5;
    // The true point is in both boxes, so clamping only removes rounding: an upright segment keeps its x.
    return bounds_of(first).clipped_to(bounds_of(second)).nearest_to(lerp(first.a, first.b, fraction));
}

}  // namespace

SegmentMeeting intersect(const Segment& first, const Segment& second) {
    if (!bounds_of(first).overlaps(bounds_of(second))) return {};
    const int first_a = orientation(second.a, second.b, first.a);
    const int first_b = orientation(second.a, second.b, first.b);
    const int second_a = orientation(first.a, first.b, second.a);
    const int second_b = orientation(first.a, first.b, second.b);

    if (first_a * first_b > 0 || second_a * second_b > 0) return {};
    if (first_a == 0 && first_b == 0) return {SegmentRelation::collinear, std::nullopt};
    if (first_a == 0) return {SegmentRelation::touching, first.a};
    if (first_b == 0) return {SegmentRelation::touching, first.b};
    if (second_a == 0) return {SegmentRelation::touching, second.a};
    if (second_b == 0) return {SegmentRelation::touching, second.b};
    return {SegmentRelation::crossing, crossing_point(first, second)};
}

std::optional<Segment> clip(const Segment& segment, const Bounds& bounds) {
    if (bounds.contains(segment.a) && bounds.contains(segment.b)) return segment;
    const Interval inside = clip_line(segment.a, segment.b - segment.a, {0, 1}, bounds);
    if (inside.empty()) return std::nullopt;
    return Segment{lerp(segment.a, segment.b, inside.from), lerp(segment.a, segment.b, inside.to)};
}

}  // namespace moonbeam
