#include "core/solve/prove/roaming/sheaf.hpp"

#include "core/geometry/angle.hpp"
#include "core/system/per_thread.hpp"

namespace moonbeam {
namespace {

// In degrees or as a slope, this is far more than rounding makes of a heading.
constexpr double heading_slack = 1e-9;

Interval slopes_of(const Bundle& lines) {
    const Bounds box = bounds_of(lines.corners());
    return {box.min.x, box.max.x};
}

// Of the lines with this slope that meet `region`.
Interval offsets_through(const Cone& cone, const Region& region, double slope) {
    Interval offsets{infinity, -infinity};
    for (const Vec2 corner : region.corners()) {
        const Vec2 place = cone.framed(corner);
        offsets = {std::min(offsets.from, place.y - slope * place.x),
                   std::max(offsets.to, place.y - slope * place.x)};
    }
    return offsets;
}

// Adds the corners of all that `point` may be, with each also moved by each of `more`.
void add_places(const LoosePoint& point, std::span<const Vec2> more, std::vector<Vec2>& places) {
    const std::size_t first = places.size();
    places.push_back(point.centre);
    for (const std::span<const Vec2> ways : {std::span<const Vec2>(point.spread), more}) {
        for (const Vec2 way : ways) {
            for (std::size_t i = places.size(); i-- > first && way != Vec2{};) {
                places.push_back(places[i] - way);
                places[i] = places[i] + way;
            }
        }
    }
}

}  // namespace

Region region_round(const Segment& edge, double margin) {
    const Vec2 aside{margin, 0};
    std::array corners{edge.a - aside, edge.a + aside, edge.b - aside, edge.b + aside};
    return Region::round(corners, margin);
}

Region region_round(const LooseEdge& edge) {
    const double margin = edge.bulge + cone_slack;
    std::vector<Vec2> places;
    for (const LoosePoint* end : {&edge.a, &edge.b}) add_places(*end, std::array{Vec2{margin, 0}}, places);
    return Region::round(places, margin);
}

Bundle joined(const Bundle& first, const Bundle& second) {
    if (first.empty() || second.empty()) return first.empty() ? second : first;
    auto& corners = per_thread<std::vector<Vec2>, struct KeptJoinedCorners>();
    corners.assign(first.corners().begin(), first.corners().end());
    corners.insert(corners.end(), second.corners().begin(), second.corners().end());
    return Bundle::round(corners, 0);
}

Region near_to(Region region, const Segment& edge) {
    const Vec2 along = edge.a == edge.b ? Vec2{1, 0} : normalized(edge.b - edge.a);
    for (const Vec2 inwards : {along, -along, left_of(along), -left_of(along)})
        region = region.where(inwards, std::min(dot(inwards, edge.a), dot(inwards, edge.b)) - cone_slack);
    return region;
}

bool may_overlap(const Region& first, const Region& second) {
    const auto has_side_between = [](std::span<const Vec2> own, std::span<const Vec2> others) {
        for (std::size_t i = 0; i < own.size(); ++i) {
            const Vec2 across = left_of(own[(i + 1) % own.size()] - own[i]);
            const auto height = [&](Vec2 corner) { return dot(across, corner); };
            if (height(std::ranges::min(others, {}, height)) > height(std::ranges::max(own, {}, height)))
                return true;
        }
        return false;
    };
    return !first.empty() && !second.empty() && !has_side_between(first.corners(), second.corners()) &&
           !has_side_between(second.corners(), first.corners());
}

Vec2 middle_of(const Region& region) {
    Vec2 sum;
    for (const Vec2 corner : region.corners()) sum = sum + corner;
    return sum / static_cast<double>(region.corners().size());
}

Segment longest_span_of(const Region& region) {
    Segment longest;
    double most = -1;
    for (const Vec2 a : region.corners()) {
        for (const Vec2 b : region.corners()) {
            if (dot(b - a, b - a) <= most) continue;
            most = dot(b - a, b - a);
            longest = {a, b};
        }
    }
    return longest;
}

Sheaf::Sheaf(std::size_t first_cell, const Region& from, Interval headings)
    : cell(first_cell),
      heading((headings.from + headings.to) / 2),
      cone{from.corners().front(), direction_of(heading)} {
    const Vec2 widest = direction_of(headings.to - heading + heading_slack);
    const double slope = widest.y / widest.x;
    const Interval first = offsets_through(cone, from, -slope);
    const Interval last = offsets_through(cone, from, slope);
    std::array<Vec2, 4> lines{
        {{-slope, first.from}, {-slope, first.to}, {slope, last.from}, {slope, last.to}}};
    cone.lines = Bundle::round(lines, cone_slack);
    const Interval depths = depths_of(from);
    cone.start = {depths.from - cone_slack, depths.to + cone_slack};
}

Bundle Sheaf::crossing(const Bundle& lines, const Segment& edge) const {
    const Vec2 left = cone.framed(edge.a) - Vec2{0, cone_slack};
    const Interval at_left = lines.heights_at(left.x);
    if (at_left.to < left.y) return {};
    const Vec2 right = cone.framed(edge.b) + Vec2{0, cone_slack};
    const Interval at_right = lines.heights_at(right.x);
    if (at_right.from > right.y) return {};
    if (at_left.from >= left.y) return at_right.to <= right.y ? lines : lines.under(right);
    return at_right.to <= right.y ? lines.over(left) : lines.over(left).under(right);
}

Bundle Sheaf::passing(const Bundle& lines, Vec2 point, double margin) const {
    const Vec2 place = cone.framed(point);
    return lines.over(place - Vec2{0, margin}).under(place + Vec2{0, margin});
}

// The highest offset is convex in the slope, and the lowest concave, so the chords between the extremes bound
// them. The same holds for the heights of lines, in `footprint`.
Bundle Sheaf::meeting(const Bundle& lines, const Region& region) const {
    const Interval slopes = slopes_of(lines);
    const double run = slopes.to - slopes.from + heading_slack;
    const Interval first = offsets_through(cone, region, slopes.from);
    const Interval last = offsets_through(cone, region, slopes.from + run);
    const double low_rate = (last.from - first.from) / run;
    const double high_rate = (last.to - first.to) / run;
    return lines.where({-low_rate, 1}, first.from - low_rate * slopes.from - touch_distance)
        .where({high_rate, -1}, high_rate * slopes.from - first.to - touch_distance);
}

Region Sheaf::footprint(const Bundle& lines, const Region& region, double depth) const {
    const Interval all = depths_of(region);
    const Interval depths{std::max(all.from, cone.start.from), std::min(all.to, depth)};
    if (depths.empty()) return {};
    const double run = depths.to - depths.from + cone_slack;
    const Interval first = lines.heights_at(depths.from);
    const Interval last = lines.heights_at(depths.from + run);
    const double low_rate = (last.from - first.from) / run;
    const double high_rate = (last.to - first.to) / run;
    const double lowest = first.from - low_rate * depths.from - touch_distance;
    const double highest = first.to - high_rate * depths.from + touch_distance;
    // Most regions are wholly to one side, or wholly between.
    const Interval low = offsets_through(cone, region, low_rate);
    if (low.to < lowest) return {};
    const Interval high = offsets_through(cone, region, high_rate);
    if (high.from > highest) return {};
    Region covered = region;
    // Keeps the places whose framed x and y, weighted, add up to at least `least`.
    const auto keep = [&](Vec2 weights, double least) {
        const Vec2 inwards = rotated(weights, cone.axis);
        covered = covered.where(inwards, least + dot(inwards, cone.origin));
    };
    if (depths.from > all.from) keep({1, 0}, depths.from);
    if (depths.to < all.to) keep({-1, 0}, -depths.to);
    if (low.from < lowest) keep({-low_rate, 1}, lowest);
    if (high.to > highest) keep({high_rate, -1}, -highest);
    return covered;
}

Interval Sheaf::depths_of(const Region& region) const {
    Interval depths{infinity, -infinity};
    for (const Vec2 corner : region.corners()) {
        const double depth = dot(cone.axis, corner - cone.origin);
        depths = {std::min(depths.from, depth), std::max(depths.to, depth)};
    }
    return depths;
}

Interval Sheaf::headings_of(const Bundle& lines) const {
    const auto heading_at = [&](double slope) {
        return heading + std::copysign(heading_of({1, std::abs(slope)}), slope);
    };
    const Interval slopes = slopes_of(lines);
    return {heading_at(slopes.from) - heading_slack, heading_at(slopes.to) + heading_slack};
}

}  // namespace moonbeam
