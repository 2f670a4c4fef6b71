#include "core/solve/prove/cones/edge_view.hpp"

#include <tuple>

namespace moonbeam {
namespace {

// The fractions from 0 to 1 at which a value that runs from `first` to `last` is not negative.
Interval where_not_negative(double first, double last) {
    if (first < 0 && last < 0) return {1, 0};
    if (first >= 0 && last >= 0) return {0, 1};
    const double zero = first / (first - last);
    return first < 0 ? Interval{zero, 1} : Interval{0, zero};
}

Interval overlap_of(Interval a, Interval b) {
    return {std::max(a.from, b.from), std::min(a.to, b.to)};
}

// How far `place` is over `line`.
double height_over(Vec2 line, Vec2 place) {
    return place.y - line.y - line.x * place.x;
}

bool is_all_over(const Bundle& lines, Vec2 place) {
    return lines.heights_at(place.x).from > place.y;
}

bool is_all_under(const Bundle& lines, Vec2 place) {
    return lines.heights_at(place.x).to < place.y;
}

// Replaces each part by what `split(part, keep)` keeps of it, unless `is_clear(part)`.
template <class IsClear, class Split>
void split_parts(std::vector<Bundle>& parts, const IsClear& is_clear, const Split& split) {
    constexpr std::size_t most_parts = 24;
    for (std::size_t i = parts.size(); i-- > 0 && parts.size() < most_parts;) {
        if (is_clear(parts[i])) continue;
        const Bundle part = parts[i];
        parts[i] = parts.back();
        parts.pop_back();
        split(part, [&](const Bundle& kept) {
            if (!kept.empty()) parts.push_back(kept);
        });
    }
}

}  // namespace

EdgeView::End EdgeView::end_for(const Cone& cone, Interval slopes, const LoosePoint& point, Vec2 centre) {
    Vec2 rise;
    double depth = 0;
    for (const Vec2 spread : point.spread) {
        if (spread == Vec2{}) continue;
        const Vec2 way = cone.turned_in(spread);
        depth += std::abs(way.x);
        // How far it can rise over a line is convex in the slope, so the chord between the extremes bounds
        // it.
        const double first = way.y - slopes.from * way.x;
        const double last = way.y - slopes.to * way.x;
        const double tilt = first * last >= 0
                                ? (first + last < 0 ? -way.x : way.x)
                                : (std::abs(first) - std::abs(last)) / (slopes.to - slopes.from);
        rise = rise + Vec2{tilt, std::abs(first) + slopes.from * tilt};
    }
    return {centre + rise, centre - rise, {centre.x - depth, centre.x + depth}};
}

EdgeView::EdgeView(const Cone& cone, Interval slopes, const LooseEdge& edge) : edge_(&edge) {
    const Vec2 a = cone.framed(edge.a.centre);
    const Vec2 b = cone.framed(edge.b.centre);
    if (edge.owner.is_fixed) {
        a_ = {a, a, {a.x, a.x}};
        b_ = {b, b, {b.x, b.x}};
        along_ = {b - a, b - a};
        return;
    }
    LoosePoint along;
    for (std::size_t i = 0; i < along.spread.size(); ++i)
        along.spread[i] = edge.b.spread[i] - edge.a.spread[i];
    a_ = end_for(cone, slopes, edge.a, a);
    b_ = end_for(cone, slopes, edge.b, b);
    along_ = end_for(cone, slopes, along, b - a);
}

EdgeView::End EdgeView::end_at(double fraction) const {
    if (fraction == 0) return a_;
    if (fraction == 1) return b_;
    const Vec2 depths = lerp({a_.depths.from, a_.depths.to}, {b_.depths.from, b_.depths.to}, fraction);
    return {lerp(a_.top, b_.top, fraction), lerp(a_.bottom, b_.bottom, fraction), {depths.x, depths.y}};
}

bool EdgeView::may_be_in(const Cone& cone) const {
    return depths_of({0, 1}).to >= cone.start.from &&
           !(is_all_over(cone.lines, a_.top + margin()) && is_all_over(cone.lines, b_.top + margin())) &&
           !(is_all_under(cone.lines, a_.bottom - margin()) &&
             is_all_under(cone.lines, b_.bottom - margin()));
}

Bundle EdgeView::hits_on(Face face, const Cone& cone) const {
    const double nearest = cone.start.from - margin().y;
    const Interval ahead = where_not_negative(a_.depths.to - nearest, b_.depths.to - nearest);
    if (ahead.empty()) return {};
    const End a = end_at(ahead.from);
    const End b = end_at(ahead.to);
    // A line that meets the front has a over it and b under it.
    const Bundle facing = face == Face::front
                              ? cone.lines.where({along_.bottom.x, 0}, along_.bottom.y - cone_slack)
                              : cone.lines.where({-along_.top.x, 0}, -along_.top.y - cone_slack);
    const auto& [upper, lower] = face == Face::front ? std::tie(a, b) : std::tie(b, a);
    return facing.under(upper.top + margin()).over(lower.bottom - margin());
}

Interval EdgeView::span_of(const Bundle& hits) const {
    Interval high_enough{1, 0};
    Interval low_enough{1, 0};
    const auto widen = [](Interval& span, Interval more) {
        if (!more.empty()) span = {std::min(span.from, more.from), std::max(span.to, more.to)};
    };
    // Twice the margin, since `hits` were cut at the margin and rounding must not lose them.
    const Vec2 room = margin() + Vec2{0, cone_slack};
    for (const Vec2 line : hits.corners()) {
        widen(high_enough,
              where_not_negative(height_over(line, a_.top + room), height_over(line, b_.top + room)));
        widen(low_enough,
              where_not_negative(-height_over(line, a_.bottom - room), -height_over(line, b_.bottom - room)));
    }
    const Interval span = overlap_of(high_enough, low_enough);
    return span.empty() ? Interval{0, 1} : span;
}

Interval EdgeView::depths_of(Interval span) const {
    const Interval first = end_at(span.from).depths;
    const Interval last = end_at(span.to).depths;
    return {std::min(first.from, last.from) - margin().y, std::max(first.to, last.to) + margin().y};
}

void EdgeView::cast_shadow(Interval depths, std::vector<Bundle>& parts) const {
    const double from = depths.from + clearance_of_ends + edge_->bulge;
    const double to = depths.to - clearance_of_ends - edge_->bulge;
    const Interval span = overlap_of(where_not_negative(a_.depths.from - from, b_.depths.from - from),
                                     where_not_negative(to - a_.depths.to, to - b_.depths.to));
    // A line that crosses a whole chord crosses its arc, but that is not so for a part of the chord.
    if (span.empty() || (edge_->bulge > 0 && (span.from > 0 || span.to < 1))) return;
    const End a = end_at(span.from);
    const End b = end_at(span.to);
    // A real end stops what touches it, which seals joints. Any other end is given the benefit of the doubt.
    const auto grip = [&](bool is_real_end) {
        return Vec2{0, is_real_end && edge_->owner.is_fixed ? touch_distance / 2 : -cone_slack};
    };
    const Vec2 a_top = a.top + grip(span.from == 0);
    const Vec2 a_bottom = a.bottom - grip(span.from == 0);
    const Vec2 b_top = b.top + grip(span.to == 1);
    const Vec2 b_bottom = b.bottom - grip(span.to == 1);
    if (edge_->owner.is_fixed) {
        const Vec2 skim{0, cone_slack};
        split_parts(
            parts,
            [&](const Bundle& part) {
                return (is_all_over(part, a_top) && is_all_over(part, b_top)) ||
                       (is_all_under(part, a_bottom) && is_all_under(part, b_bottom));
            },
            [&](const Bundle& part, const auto& keep) {
                keep(part.over(a_top).over(b_top));
                keep(part.under(a_bottom).under(b_bottom));
                // Running along a segment is no hit.
                keep(part.over(a.top - skim).under(a.top + skim).over(b.top - skim).under(b.top + skim));
            });
        return;
    }
    // Only a line that is surely between the ends is stopped.
    const Vec2 inwards{0, cone_slack};
    for (const auto& [lower, upper] :
         {std::pair{a.top + inwards, b.bottom - inwards}, {b.top + inwards, a.bottom - inwards}}) {
        const Vec2 floor = lower;
        const Vec2 ceiling = upper;
        split_parts(
            parts, [&](const Bundle& part) { return part.over(floor).under(ceiling).empty(); },
            [&](const Bundle& part, const auto& keep) {
                keep(part.under(floor));
                keep(part.over(floor).over(ceiling));
            });
    }
}

}  // namespace moonbeam
