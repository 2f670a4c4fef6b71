#include "core/solve/prove/cones/cone.hpp"

#include <iterator>

#include "core/geometry/angle.hpp"
#include "core/system/per_thread.hpp"

namespace moonbeam {
namespace {

// Appends the side of the hull that runs from the first point to the last, moved by `shift`.
template <class Iterator>
void add_hull_side(Iterator first, Iterator last, Vec2 shift, std::vector<Vec2>& hull) {
    const std::size_t start = hull.size();
    for (; first != last; ++first) {
        while (hull.size() >= start + 2 &&
               cross(hull.back() - hull[hull.size() - 2], *first - hull[hull.size() - 2]) <= 0)
            hull.pop_back();
        hull.push_back(*first);
    }
    for (std::size_t i = start; i < hull.size(); ++i) hull[i] = hull[i] + shift;
}

// A line by its direction, of any length, and its moment about a pivot. Turning and mirroring are linear in
// these, so the corners of a bundle stand for all of it.
struct PivotedLine {
    Vec2 direction;
    double moment = 0;
};

// Adds `line` turned about `pivot` by up to `turn` either way. Its direction then runs along an arc, which
// lies in the triangle of the arc's ends and the point where their tangents meet.
void add_turned(const PivotedLine& line, Vec2 pivot, Vec2 turn, const Cone& cone, std::vector<Vec2>& lines) {
    const auto add = [&](Vec2 direction) {
        const Vec2 way = cone.turned_in(direction);
        lines.push_back(Vec2{way.y, cross(cone.origin - pivot, direction) - line.moment} / way.x);
    };
    add(line.direction / turn.x);
    if (turn.y == 0) return;
    add(rotated(line.direction, turn));
    add(unrotated(line.direction, turn));
}

// The corners of boxes round the ends of `edge`, in the cone's frame. Their hull holds the real surface.
std::vector<Vec2> corners_round(const LooseEdge& edge, const Cone& cone) {
    std::vector<Vec2> corners;
    for (const LoosePoint* end : {&edge.a, &edge.b}) {
        Vec2 half = Vec2{1, 1} * (cone_slack + edge.bulge);
        for (const Vec2 way : end->spread)
            half = half + Vec2{std::abs(dot(cone.axis, way)), std::abs(cross(cone.axis, way))};
        for (const Vec2 off : {half, -half, Vec2{half.x, -half.y}, Vec2{-half.x, half.y}})
            corners.push_back(cone.framed(end->centre) + off);
    }
    return corners;
}

}  // namespace

Bundle Bundle::round(std::span<Vec2> lines, double margin) {
    // This leaves room for the corners that cuts add.
    constexpr std::size_t most_kept = 10;
    auto& hull = per_thread<std::vector<Vec2>, struct KeptHull>();
    hull.clear();
    std::ranges::sort(lines, [](Vec2 a, Vec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
    add_hull_side(lines.begin(), lines.end(), {0, -margin}, hull);
    add_hull_side(lines.rbegin(), lines.rend(), {0, margin}, hull);
    Bundle bundle;
    if (hull.size() <= most_kept) {
        for (const Vec2 corner : hull) bundle.add(corner);
        return bundle;
    }
    // Otherwise the box round it will do, cut along those sides of the hull that span the most slopes.
    const Bounds box = bounds_of(hull);
    for (const Vec2 corner : box.corners()) bundle.add(corner);
    for (std::size_t i = 0; i < hull.size(); ++i) {
        constexpr double least_share = 0.2;
        const Vec2 side = hull[(i + 1) % hull.size()] - hull[i];
        if (std::abs(side.x) <= least_share * box.size().x) continue;
        const Vec2 inwards = Vec2{-side.y, side.x} / std::abs(side.x);
        double least = infinity;
        for (const Vec2 corner : hull) least = std::min(least, dot(corner, inwards));
        bundle = bundle.where(inwards, least);
    }
    return bundle;
}

Bundle Bundle::where(Vec2 weights, double least) const {
    Bundle kept;
    if (empty()) return kept;
    Vec2 last = corners().back();
    double last_excess = dot(last, weights) - least;
    for (const Vec2 corner : corners()) {
        if (kept.count_ + 2 > most_corners) {
            kept = *this;
            break;
        }
        const double excess = dot(corner, weights) - least;
        if ((excess < 0) != (last_excess < 0))
            kept.add(lerp(last, corner, last_excess / (last_excess - excess)));
        if (excess >= 0) kept.add(corner);
        last = corner;
        last_excess = excess;
    }
    return kept;
}

Interval Cone::depths_of(const LoosePoint& point) const {
    double spread = 0;
    for (const Vec2 way : point.spread) spread += std::abs(dot(axis, way));
    const double depth = dot(axis, point.centre - origin);
    return {depth - spread, depth + spread};
}

Cone cone_from_light(const Ray& ray, const LoosePose& pose) {
    Cone cone{ray.origin, ray.direction};
    std::vector<Vec2> turned;
    add_turned({ray.direction, cross(ray.origin - pose.position, ray.direction)}, pose.position,
               direction_of(pose.swing), cone, turned);
    std::vector<Vec2> lines;
    for (const Vec2 shift : {pose.shifts[0] + pose.shifts[1], pose.shifts[0] - pose.shifts[1]}) {
        for (const Vec2 way : {cone.turned_in(shift), cone.turned_in(-shift)}) {
            for (const Vec2 line : turned) lines.push_back({line.x, line.y + way.y - line.x * way.x});
        }
    }
    cone.lines = Bundle::round(lines, cone_slack);
    cone.start = cone.depths_of(pose.loosened(ray.origin));
    return cone;
}

std::optional<Cone> reflected(const Cone& cone, const Bundle& hits, const LooseEdge& edge, Interval span) {
    const LoosePose& pose = edge.owner.pose;
    if (pose.swing > widest_swing) return std::nullopt;
    const Vec2 normal = left_of(normalized(edge.middle.b - edge.middle.a));
    const auto mirrored = [&](Vec2 way) { return way - normal * (2 * dot(way, normal)); };
    const auto direction_at = [&](double slope) { return rotated({1, slope}, cone.axis); };
    const Vec2 pivot = pose.swing > 0 ? pose.position : edge.middle.a;
    const double off_pivot = dot(edge.middle.a - pivot, normal);
    const double swing = pose.swing_radians();
    const double slide = std::abs(dot(pose.shifts[0], normal)) + std::abs(dot(pose.shifts[1], normal)) +
                         pose.most_shift() * swing;

    const Bounds box = bounds_of(hits.corners());
    const Vec2 first = normalized(direction_at(box.min.x));
    const Vec2 last = normalized(direction_at(box.max.x));
    const Vec2 middle = normalized(first + last);
    const Vec2 turn = direction_of(2 * pose.swing);
    const Vec2 widest = rotated({dot(middle, last), std::abs(cross(middle, last))}, turn);
    if (widest.y > steepest_slope * widest.x) return std::nullopt;

    const LoosePoint from = point_between(edge.a, edge.b, span.from);
    const LoosePoint to = point_between(edge.a, edge.b, span.to);
    Cone child{(from.centre + to.centre) / 2, mirrored(middle)};
    // Mirroring in the edge is mirroring in a parallel line through the pivot, turning by twice the swing,
    // and then a shift along the normal by twice the edge's distance from the pivot.
    auto& lines = per_thread<std::vector<Vec2>, struct KeptLines>();
    lines.clear();
    double unsure = 0;
    for (const Vec2 corner : hits.corners()) {
        const Vec2 direction = direction_at(corner.x);
        const double size = length(direction);
        const double moment = cross(cone.origin - pivot, direction) - corner.y;
        const double sideways = cross(normal, direction);
        add_turned({mirrored(direction), 2 * off_pivot * sideways - moment}, pivot, turn, child, lines);
        unsure = std::max(unsure, std::abs(off_pivot) * swing + slide * (std::abs(sideways) / size + swing));
    }
    child.lines = Bundle::round(lines, 2 * unsure / widest.x + cone_slack);
    const Interval at_from = child.depths_of(from);
    const Interval at_to = child.depths_of(to);
    child.start = {std::min(at_from.from, at_to.from), std::max(at_from.to, at_to.to)};
    return child;
}

std::optional<Cone> cone_between(std::span<const LooseEdge> from, const LooseEdge& to) {
    const Vec2 origin = (from.front().a.centre + from.back().b.centre) / 2;
    const Vec2 target = (to.a.centre + to.b.centre) / 2;
    if (origin == target) return std::nullopt;
    Cone cone{origin, normalized(target - origin)};
    std::vector<Vec2> starts;
    for (const LooseEdge& edge : from)
        std::ranges::copy(corners_round(edge, cone), std::back_inserter(starts));
    std::vector<Vec2> lines;
    for (const Vec2 end : corners_round(to, cone)) {
        for (const Vec2 start : starts) {
            const Vec2 way = end - start;
            if (std::abs(way.y) >= steepest_slope * way.x) return std::nullopt;
            lines.push_back({way.y / way.x, start.y - start.x * way.y / way.x});
        }
    }
    cone.lines = Bundle::round(lines, cone_slack);
    cone.start = {bounds_of(starts).min.x, bounds_of(starts).max.x};
    return cone;
}

std::vector<Cone> cones_from_curve(std::span<const LooseEdge> chords, bool into_hollow) {
    constexpr int sectors = 8;
    constexpr double half_sector = 180.0 / sectors;
    const Vec2 widest = direction_of(half_sector);
    const double slope = widest.y / widest.x + cone_slack;
    std::vector<Cone> cones;
    for (int sector = 0; sector < sectors; ++sector) {
        Cone cone{{}, direction_of(2 * half_sector * sector), {}, {infinity, -infinity}};
        std::vector<Vec2> lines;
        for (const LooseEdge& chord : chords) {
            cone.origin = chord.arc->centre;
            const Vec2 outwards = normalized(lerp(chord.middle.a, chord.middle.b, 0.5) - cone.origin);
            const double furthest = 90 + half_sector + chord_degrees + chord.owner.pose.swing;
            if (furthest < 180 &&
                dot(cone.axis, into_hollow ? -outwards : outwards) < direction_of(furthest).x)
                continue;
            for (const Vec2 start : corners_round(chord, cone)) {
                for (const double each : {-slope, slope}) lines.push_back({each, start.y - each * start.x});
                cone.start = {std::min(cone.start.from, start.x), std::max(cone.start.to, start.x)};
            }
        }
        if (lines.empty()) continue;
        cone.lines = Bundle::round(lines, cone_slack);
        cones.push_back(cone);
    }
    return cones;
}

}  // namespace moonbeam
