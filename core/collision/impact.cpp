#include "core/collision/impact.hpp"

#include "core/collision/convex_gap.hpp"
#include "core/collision/shadow_caster.hpp"
#include "core/collision/shape_cast.hpp"

namespace moonbeam {
namespace {

std::optional<Impact> impact_in_hollow(const Circle& mover, Vec2 travel, const Arc& still, double skin) {
    const Vec2 offset = mover.centre - still.centre;
    const double reach = still.radius - mover.radius;
    const double start = length(offset);
    const double squared_travel = dot(travel, travel);
    const double aside = cross(offset, travel);
    const bool starts_within = start < still.radius;
    const double room = squared_travel * reach * reach - aside * aside;
    // One that starts pressed into the arc may stay as far out. One that cuts in from the open side may not.
    const bool cuts_in = room > 0 && dot(offset, travel) < 0 && !still.spans(mover.centre);
    if (reach <= 0 || (!starts_within && room <= 0) ||
        length(offset + travel) <= std::max(reach, starts_within && !cuts_in ? start : 0) + skin)
        return std::nullopt;
    const double leaves = (std::sqrt(std::max(0.0, room)) - dot(offset, travel)) / squared_travel;
    if (leaves > 1 || (leaves < 0 && !starts_within)) return std::nullopt;
    const Vec2 at = offset + travel * std::max(0.0, leaves);
    return still.spans(still.centre + at)
               ? std::optional(Impact{std::max(0.0, leaves), -normalized(at), true})
               : std::nullopt;
}

std::optional<Impact> circle_on_convex(const Circle& mover, Vec2 travel, const Convex& still, double skin) {
    const Circle local{mover.centre - still.offset, mover.radius};
    if (still.points.size() == 1)
        return impact(local, travel, Circle{still.points.front(), still.radius}, skin);
    std::optional<Impact> first;
    for (std::size_t i = 0; i < still.points.size(); ++i)
        keep_earlier(first,
                     impact(local, travel,
                            Segment{still.points[i], still.points[(i + 1) % still.points.size()]}, skin));
    return first;
}

std::optional<Impact> impact_in_contact(Vec2 travel, Vec2 way_out, double skin) {
    return dot(travel, way_out) < -skin ? std::optional(Impact{0, way_out}) : std::nullopt;
}

// The shapes overlap while their shadows do on every axis.
std::optional<Impact> polygon_on_polygon(const Convex& mover, Vec2 travel, const Convex& still, double skin) {
    Interval overlapping{-infinity, 1};
    Impact last_to_close;
    Separation shallowest{infinity};
    ShadowCaster still_shadow(still, mover.offset);
    ShadowCaster mover_shadow(mover, mover.offset);
    const auto test = [&](Vec2 axis) {
        const AxisTest tested{{}, axis, still_shadow.on(axis), mover_shadow.on(axis)};
        if (tested.separation().depth < shallowest.depth) shallowest = tested.separation();
        const double rate = std::abs(dot(travel, axis));
        const bool forwards = dot(travel, axis) > 0;
        const double near =
            forwards ? tested.first.from - tested.second.to : tested.second.from - tested.first.to;
        const double far =
            forwards ? tested.first.to - tested.second.from : tested.second.to - tested.first.from;
        if (rate == 0) {
            if (tested.separation().depth <= skin) overlapping.to = -infinity;
            return;
        }
        overlapping.to = std::min(overlapping.to, (far - skin) / rate);
        if ((near + skin) / rate <= overlapping.from) return;
        overlapping.from = (near + skin) / rate;
        last_to_close = {std::max(0.0, near / rate), forwards ? -axis : axis};
    };
    for_each_edge_normal(mover, test);
    for_each_edge_normal(still, test);
    if (shallowest.depth > skin) return impact_in_contact(travel, shallowest.normal, skin);
    return overlapping.to > 0 && overlapping.from < overlapping.to ? std::optional(last_to_close)
                                                                   : std::nullopt;
}

// By the exact test, since a point slips between two edges that are each tested with rounding.
std::optional<Impact> origin_on_polygon(Vec2 travel, const Polygon& corners, Vec2 way_out, double skin) {
    const Outline outline{corners.size() == 1 ? Polygon(2, corners.front()) : corners, corners.size() > 2};
    const std::optional<CastHit> hit = cast_ray({}, travel, outline);
    if (hit && hit->starts_inside) return impact_in_contact(travel, way_out, skin);
    // What starts on a segment is on neither side of it.
    if (!hit || (!outline.closed && hit->fraction == 0)) return std::nullopt;
    if (dot(travel, hit->normal) * (1 - hit->fraction) >= -skin) return std::nullopt;
    return Impact{hit->fraction, hit->normal};
}

}  // namespace

std::optional<Impact> impact(const Circle& mover, Vec2 travel, const Segment& still, double skin) {
    const Vec2 along = still.b - still.a;
    const Vec2 front = left_of(normalized(along));
    const Vec2 normal = dot(mover.centre - still.a, front) < 0 ? -front : front;
    const double height = dot(mover.centre - still.a, normal);
    const double closing = -dot(travel, normal);
    if (height - std::max(0.0, closing) > mover.radius) return std::nullopt;
    std::optional<Impact> first;
    if (height - closing < std::min(mover.radius, height) - skin) {
        const double fraction = std::max(0.0, (height - mover.radius) / closing);
        const double foot = dot(mover.centre + travel * fraction - still.a, along);
        if (foot >= 0 && foot <= dot(along, along)) return Impact{fraction, normal};
        // A path that all but grazes an end gets by it unseen, and then sinks into the face. A skin allows
        // that.
        const double abreast = dot((foot < 0 ? still.a : still.b) - mover.centre, along) / dot(travel, along);
        if (skin == 0 && abreast >= fraction && abreast <= 1 && height > closing * abreast)
            first = {abreast, normal};
    }
    for (const Vec2 end : {still.a, still.b}) {
        // Something that slides along the face is not stopped by the face's own end.
        const bool slides = height < mover.radius && closing <= skin &&
                            nearest_point(still, mover.centre) != end &&
                            distance(still, mover.centre) < mover.radius;
        if (!slides) keep_earlier(first, impact(mover, travel, Circle{end, 0}, skin));
    }
    return first;
}

std::optional<Impact> impact(const Circle& mover, Vec2 travel, const Arc& still, double skin) {
    if (travel == Vec2{}) return std::nullopt;
    std::optional<Impact> first = impact_in_hollow(mover, travel, still, skin);
    if (distance(mover.centre, still.centre) >= still.radius) {
        const std::optional<Impact> outside = impact(mover, travel, Circle{still.centre, still.radius}, skin);
        if (outside && still.spans(still.centre + outside->normal * still.radius))
            keep_earlier(first, outside);
    }
    if (still.whole()) return first;
    for (const Vec2 end : {still.start(), still.end()})
        keep_earlier(first, impact(mover, travel, Circle{end, 0}, skin));
    return first;
}

std::optional<Impact> impact(const Convex& mover, Vec2 travel, const Convex& still, double skin) {
    const double radii = mover.radius + still.radius;
    if (radii == 0 && mover.points.size() > 1 && still.points.size() > 1 &&
        !(is_flat(mover.points) && is_flat(still.points)))
        return polygon_on_polygon(mover, travel, still, skin);
    const Separation start = convex_gap(still, mover);
    if (start.depth > skin) return impact_in_contact(travel, start.normal, skin);
    // A circle of both radii meets the Minkowski difference when the shapes meet.
    const Polygon corners = minkowski_difference(still, mover);
    if (radii == 0) return origin_on_polygon(travel, corners, start.normal, skin);
    std::optional<Impact> hit = circle_on_convex({{}, radii}, travel, {corners}, skin);
    if (hit) hit->fraction = std::min(1.0, hit->fraction);
    return hit;
}

std::optional<Impact> impact_on_outline(const Convex& mover, Vec2 travel, const Convex& still, double skin) {
    if (mover.points.size() == 1)
        return circle_on_convex({mover.offset + mover.points.front(), mover.radius}, travel, still, skin);
    if (still.points.size() > 1) return polygon_on_polygon(mover, travel, still, skin);
    std::optional<Impact> reverse =
        circle_on_convex({still.offset + still.points.front(), still.radius}, -travel, mover, skin);
    if (reverse) reverse->normal = -reverse->normal;
    return reverse;
}

}  // namespace moonbeam
