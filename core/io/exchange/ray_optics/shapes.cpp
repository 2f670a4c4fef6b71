#include "core/io/exchange/ray_optics/shapes.hpp"

#include "core/geometry/angle.hpp"
#include "core/level/level.hpp"

namespace moonbeam {
namespace {

// A curve that bulges by less than this share of its chord is a line.
constexpr double least_bulge = 1e-4;

bool is_nearly_straight(const Segment& ends, Vec2 on_curve) {
    const Vec2 chord = ends.b - ends.a;
    return std::abs(cross(on_curve - ends.a, chord)) <= least_bulge * dot(chord, chord);
}

std::optional<Arc> arc_through(Segment ends, Vec2 on_arc) {
    if (is_nearly_straight(ends, on_arc)) return std::nullopt;
    const Vec2 b = on_arc - ends.a;
    const Vec2 c = ends.b - ends.a;
    const Vec2 centre = ends.a + (left_of(c) * dot(b, b) - left_of(b) * dot(c, c)) / (2 * cross(b, c));
    if (cross(b, c) < 0) std::swap(ends.a, ends.b);
    const double start = heading_of(ends.a - centre);
    const double sweep = wrap_degrees(heading_of(ends.b - centre) - start);
    return make_arc(centre, distance(centre, ends.a), start + sweep / 2, sweep);
}

// How far the rim of a lens's face lies from its apex along the axis, with the sign of the radius.
double sag_of(double radius, double half_height) {
    // This form stays right for a radius that is huge or infinite.
    const double squared = half_height * half_height;
    return squared / (radius + std::copysign(std::sqrt(radius * radius - squared), radius));
}

}  // namespace

Object straight_shape(const Segment& span) {
    return {{}, {}, SegmentShape{length(span)}, lerp(span.a, span.b, 0.5), heading_of(span.b - span.a)};
}

Object path_shape(std::vector<Vec2> points, bool closed) {
    const Vec2 middle = points.empty() ? Vec2{} : tidy(bounds_of(points).centre());
    for (Vec2& point : points) point = tidy(point - middle);
    return {{}, {}, PathShape{std::move(points), closed}, middle};
}

std::optional<Object> arc_shape(const Segment& ends, Vec2 on_arc) {
    const std::optional<Arc> arc = arc_through(ends, on_arc);
    if (!arc || arc->radius > max_coordinate / 2) return std::nullopt;
    return Object{{}, {}, CircleShape{arc->radius, arc->sweep_degrees}, arc->centre, arc->middle_degrees};
}

std::optional<Object> parabola_shape(const Segment& ends, Vec2 apex) {
    if (is_nearly_straight(ends, apex)) return std::nullopt;
    const Vec2 axis = normalized(left_of(ends.b - ends.a));
    const Vec2 bulge = axis * dot(apex - ends.a, axis);
    std::vector<Vec2> points;
    for (int i = 0; i <= curve_pieces; ++i) {
        const double along = static_cast<double>(i) / curve_pieces;
        const double off_axis = 2 * along - 1;
        points.push_back(lerp(ends.a, ends.b, along) + bulge * (1 - off_axis * off_axis));
    }
    return path_shape(std::move(points), false);
}

Object glass_shape(std::span<const PathMark> marks) {
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (!marks[i].on_arc) {
            points.push_back(marks[i].point);
            continue;
        }
        const Segment ends{marks[(i + marks.size() - 1) % marks.size()].point,
                           marks[(i + 1) % marks.size()].point};
        const std::optional<Arc> arc = arc_through(ends, marks[i].point);
        if (!arc) continue;
        const bool forwards = distance(arc->start(), ends.a) < distance(arc->end(), ends.a);
        for (int k = 1; k < curve_pieces; ++k)
            points.push_back(arc->at(static_cast<double>(forwards ? k : curve_pieces - k) / curve_pieces));
    }
    return path_shape(std::move(points), true);
}

std::vector<PathMark> lens_marks(const Segment& span, double thickness, double first_radius,
                                 double second_radius) {
    const double half_height = length(span) / 2;
    if (half_height == 0 || std::min(std::abs(first_radius), std::abs(second_radius)) < half_height)
        return {};
    const Vec2 axis = normalized(left_of(span.b - span.a));
    const Vec2 middle = lerp(span.a, span.b, 0.5);
    const Vec2 to_apex = axis * (thickness / 2);
    const Vec2 first_rim = axis * sag_of(first_radius, half_height) - to_apex;
    const Vec2 second_rim = axis * sag_of(second_radius, half_height) + to_apex;
    return {{span.a + first_rim},  {span.a + second_rim}, {middle + to_apex, true},
            {span.b + second_rim}, {span.b + first_rim},  {middle - to_apex, true}};
}

Object half_plane_shape(const Segment& border, const Bounds& area) {
    const Outline frame = box_outline(area);
    const auto depth_of = [&](Vec2 point) { return cross(border.b - border.a, point - border.a); };
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < frame.edge_count(); ++i) {
        const Segment edge = frame.edge(i);
        const double from = depth_of(edge.a);
        const double to = depth_of(edge.b);
        if (from >= 0) points.push_back(edge.a);
        if (from * to < 0) points.push_back(lerp(edge.a, edge.b, from / (from - to)));
    }
    return path_shape(std::move(points), true);
}

}  // namespace moonbeam
