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

template <class Side>
SegmentMeeting meeting_by_sides(const Segment& first, const Segment& second, const Side& side) {
    const int first_a = side(second, first.a);
    const int first_b = side(second, first.b);
    const int second_a = side(first, second.a);
    const int second_b = side(first, second.b);
    if (first_a * first_b > 0 || second_a * second_b > 0 || !bounds_of(first).overlaps(bounds_of(second)))
        return {};
    if (first_a == 0 && first_b == 0) return {SegmentRelation::collinear, std::nullopt};
    if (first_a == 0) return {SegmentRelation::touching, first.a};
    if (first_b == 0) return {SegmentRelation::touching, first.b};
    if (second_a == 0) return {SegmentRelation::touching, second.a};
    if (second_b == 0) return {SegmentRelation::touching, second.b};
    return {SegmentRelation::crossing, crossing_point(first, second)};
}

}  // namespace

SegmentMeeting intersect(const Segment& first, const Segment& second) {
    if (!bounds_of(first).overlaps(bounds_of(second))) return {};
    return meeting_by_sides(first, second,
                            [](const Segment& line, Vec2 end) { return orientation(line.a, line.b, end); });
}

SegmentMeeting intersect(const Segment& first, const Segment& second, std::array<SideTest, 4>& steps) {
    std::size_t next = 0;
    return meeting_by_sides(first, second, [&](const Segment& line, Vec2 end) {
        return (steps.at(next++) = {cross(line.b - line.a, end - line.a), orientation(line.a, line.b, end)})
            .sign;
    });
}

std::optional<Segment> clip(const Segment& segment, const Bounds& bounds) {
    if (bounds.contains(segment.a) && bounds.contains(segment.b)) return segment;
    const Interval inside = clip_line(segment.a, segment.b - segment.a, {0, 1}, bounds);
    if (inside.empty()) return std::nullopt;
    return Segment{lerp(segment.a, segment.b, inside.from), lerp(segment.a, segment.b, inside.to)};
}

}  // namespace moonbeam
