#include "core/solve/prove/cones/loose.hpp"

#include <numbers>

#include "core/geometry/angle.hpp"
#include "core/system/per_thread.hpp"

namespace moonbeam {

Vec2 half_size_round(std::span<const Vec2> ways, Vec2 half) {
    for (const Vec2 way : ways) half = half + Vec2{std::abs(way.x), std::abs(way.y)};
    return half;
}

Bounds LoosePoint::bounds() const {
    const Vec2 half = half_size_round(spread);
    return {centre - half, centre + half};
}

LoosePoint point_between(const LoosePoint& from, const LoosePoint& to, double fraction) {
    LoosePoint point{lerp(from.centre, to.centre, fraction)};
    for (std::size_t i = 0; i < point.spread.size(); ++i)
        point.spread[i] = lerp(from.spread[i], to.spread[i], fraction);
    return point;
}

double LoosePose::swing_radians() const {
    return swing * std::numbers::pi / 180;
}

LoosePoint LoosePose::loosened(Vec2 point) const {
    if (swing == 0) return {point, {shifts[0], shifts[1]}};
    // The point runs along an arc, and this is the box round that arc.
    const Vec2 arm = point - position;
    const Vec2 turn = direction_of(std::min(swing, 180.0));
    const Vec2 half_sag = arm * ((1 - turn.x) / 2);
    return {point - half_sag, {shifts[0], shifts[1], left_of(arm) * (swing < 90 ? turn.y : 1), half_sag}};
}

double LooseEdge::play() const {
    const auto play_of = [](const LoosePoint& end, Vec2 in_the_middle) {
        return distance(end.centre, in_the_middle) + length(half_size_round(end.spread));
    };
    return bulge + (owner.is_fixed ? 0 : std::max(play_of(a, middle.a), play_of(b, middle.b)));
}

// Two edges can only stop crossing when an end of one passes over the other.
bool cross_deeply(const Segment& first, const Segment& second, double margin) {
    const auto straddles = [&](const Segment& edge, const Segment& other) {
        const Vec2 along = other.b - other.a;
        const double a = cross(along, edge.a - other.a);
        const double b = cross(along, edge.b - other.a);
        return a * b < 0 && std::min(std::abs(a), std::abs(b)) > margin * length(along);
    };
    return straddles(first, second) && straddles(second, first);
}

bool come_within(const Segment& first, const Segment& second, double gap) {
    return bounds_of(first).grown(gap).overlaps(bounds_of(second)) &&
           (std::min({distance(first, second.a), distance(first, second.b), distance(second, first.a),
                      distance(second, first.b)}) <= gap ||
            intersect(first, second).point);
}

void add_loose_edges(const Object& object, const LooseObject& owner, std::vector<LooseEdge>& edges) {
    auto& surfaces = per_thread<std::vector<Surface>, struct KeptSurfaces>();
    auto& outline = per_thread<Outline, struct KeptOutline>();
    surfaces.clear();
    add_surfaces(object, owner.index, surfaces, outline);
    for (const Surface& surface : surfaces) {
        const auto add = [&](const Segment& edge, double bulge) {
            edges.push_back({owner, owner.pose.loosened(edge.a), owner.pose.loosened(edge.b), edge, bulge,
                             surface.front, surface.back, surface.arc});
        };
        if (!surface.arc) {
            add(surface.segment, 0);
            continue;
        }
        const Arc& arc = *surface.arc;
        const double chords = std::ceil(arc.sweep_degrees / chord_degrees);
        const double bulge = arc.radius * (1 - direction_of(arc.sweep_degrees / chords / 2).x);
        for (int chord = 0; chord < chords; ++chord)
            add({arc.at(chord / chords), arc.at((chord + 1) / chords)}, bulge + touch_distance);
    }
}

void add_level_edges(const Bounds& level, std::vector<LooseEdge>& edges) {
    const Outline border = box_outline(level);
    for (std::size_t i = 0; i < border.edge_count(); ++i) {
        const Segment edge = border.edge(i);
        edges.push_back({{level_edge_owner}, {edge.a}, {edge.b}, edge});
    }
}

}  // namespace moonbeam
