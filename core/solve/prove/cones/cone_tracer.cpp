#include "core/solve/prove/cones/cone_tracer.hpp"

#include "core/light/rules.hpp"
#include "core/light/tracer.hpp"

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

// A quick test for a fixed edge. `box` holds the cone's slopes and offsets.
bool is_well_outside(const Cone& cone, const Bounds& box, const LooseEdge& edge) {
    const double margin = cone_slack + 2 * edge.bulge;
    const Vec2 a = cone.framed(edge.middle.a);
    const Vec2 b = cone.framed(edge.middle.b);
    const auto is_over = [&](Vec2 end) {
        return end.y - margin > box.max.y + std::max(box.min.x * end.x, box.max.x * end.x);
    };
    const auto is_under = [&](Vec2 end) {
        return end.y + margin < box.min.y + std::min(box.min.x * end.x, box.max.x * end.x);
    };
    return (is_over(a) && is_over(b)) || (is_under(a) && is_under(b));
}

// Whether the beams of `stretch` start on `edge`, or have it behind them as the next edge round a joint.
bool is_left_behind(const ConeTracer::Stretch& stretch, const LooseEdge& edge) {
    if (&edge == stretch.edge) return true;
    if (edge.bulge > 0) return false;
    const bool both_fixed = stretch.source.is_fixed && edge.owner.is_fixed;
    const auto all_head = [&](Vec2 way, double least_slant) {
        return std::ranges::all_of(stretch.cone.lines.corners(), [&](Vec2 line) {
            return dot({1, line.x}, stretch.cone.turned_in(way)) > least_slant;
        });
    };
    // Unlike a wall, the level's edge does stop a beam that starts on it and heads out.
    if (edge.owner.index == level_edge_owner && !all_head(left_of(edge.middle.a - edge.middle.b), 0))
        return false;
    if (stretch.edge == nullptr) {
        // A beam that stays this near what its light is mounted on can meet something else at a joint with
        // it.
        constexpr double least_slant = 0.05;
        const Vec2 across = left_of(normalized(edge.middle.b - edge.middle.a));
        return both_fixed && distance(edge.middle, stretch.cone.origin) <= touch_distance / 2 &&
               (all_head(across, least_slant) || all_head(-across, least_slant));
    }
    if (stretch.edge->bulge > 0 || (!both_fixed && edge.owner.index != stretch.source.index)) return false;
    const Segment& left = stretch.edge->middle;
    const Segment& next = edge.middle;
    if (next.a != left.a && next.a != left.b && next.b != left.a && next.b != left.b) return false;
    const Vec2 normal = left_of(normalized(left.b - left.a));
    const Vec2 far_end = next.a == left.a || next.a == left.b ? next.b : next.a;
    // All beams must leave on the side that the other edge is not on, however far the object has swung.
    return all_head(dot(far_end - left.a, normal) > 0 ? -normal : normal,
                    2 * edge.owner.pose.swing_radians() + cone_slack);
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
    // What is nearer than this to a beam's start or end may be touching it, and then other rules decide.
    constexpr double clearance = 10 * cone_slack;
    const double from = depths.from + clearance + edge_->bulge;
    const double to = depths.to - clearance - edge_->bulge;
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

ConeTracer::ConeTracer(const Level& level) : level_(level), legs_always_traced_(legs_always_traced(level)) {}

void ConeTracer::clear() {
    stretches_.clear();
    arrivals_.clear();
    loss_.reset();
}

void ConeTracer::add_light(const Object& light, const LooseObject& loose, bool is_sure) {
    if (loose.pose.swing > widest_swing) {
        loss_ = {Loss::Cause::too_wide, std::nullopt, loose};
        return;
    }
    const auto& kind = std::get<Light>(light.kind);
    bool comes_first = true;
    for (std::int64_t beam = 0; beam < kind.beams; ++beam) {
        const Ray ray = ray_of(light, beam);
        const Bounds origins = loose.pose.loosened(ray.origin).bounds();
        if (!origins.overlaps(level_.bounds().grown(cone_slack))) continue;
        const bool surely_shines =
            shines_from(level_.bounds(), origins.min) && shines_from(level_.bounds(), origins.max);
        stretches_.push_back({cone_from_light(ray, loose.pose), loose, kind.color, is_sure && surely_shines});
        stretches_.back().comes_first = std::exchange(comes_first, false);
    }
}

void ConeTracer::follow(std::span<const LooseEdge> edges, bool sums_up_echoes) {
    sums_up_echoes_ = sums_up_echoes;
    const std::size_t most_stretches = 120 + 8 * stretches_.size();
    // `meet` adds at most two, and holds on to the stretch that it is about.
    stretches_.reserve(most_stretches + 2);
    for (std::size_t number = 0; number < stretches_.size() && !loss_; ++number) {
        stop_if_asked();
        look_along(number, edges);
        for (const EdgeView& view : views_) {
            for (const Face face : {Face::front, Face::back}) {
                if (!loss_ && stretches_.size() > most_stretches)
                    loss_ = {Loss::Cause::too_many, number, view.edge().owner};
                if (!loss_) meet(number, view, face);
            }
        }
    }
    allow_for_the_budget();
}

void ConeTracer::allow_for_the_budget() {
    // A beam can cross the same stretch of a curve twice.
    const bool are_few = 2 * stretches_.size() <= legs_always_traced_;
    if (are_few && !loss_ && std::ranges::all_of(stretches_, &Stretch::has_exact_way)) return;
    for (Stretch& stretch : stretches_) stretch.is_sure = stretch.is_sure && are_few && stretch.comes_first;
    for (Arrival& arrival : arrivals_) {
        // The search for checkpoints has one budget for all lights.
        arrival.is_sure = arrival.is_sure && stretches_[arrival.stretch].is_sure &&
                          level_.objects[arrival.object.index].facts().material == Material::receiver;
    }
}

void ConeTracer::look_along(std::size_t number, std::span<const LooseEdge> edges) {
    Stretch& stretch = stretches_[number];
    const Bounds box = bounds_of(stretch.cone.lines.corners());
    views_.clear();
    for (const LooseEdge& edge : edges) {
        if (edge.owner.is_fixed && is_well_outside(stretch.cone, box, edge)) continue;
        const EdgeView view(stretch.cone, {box.min.x, box.max.x}, edge);
        if (!view.may_be_in(stretch.cone) || is_left_behind(stretch, edge) ||
            was_crossed_on_this_line(number, edge))
            continue;
        views_.push_back(view);
        stretch.touched |= edge.owner.mark;
    }
}

bool ConeTracer::sum_up_echo(std::size_t number, const LooseEdge& edge) {
    const Stretch& stretch = stretches_[number];
    if (stretch.edge == nullptr || stretch.all_light_to == &edge) return false;
    bool is_echo = !stretch.has_exact_way;
    for (const Stretch* at = &stretch; at->parent && !is_echo; at = &stretches_[*at->parent])
        is_echo = at->edge == &edge && stretches_[*at->parent].edge == stretch.edge;
    if (!is_echo) return false;
    const auto stands_for_it = [&](const Stretch& other) {
        return other.edge == stretch.edge && other.all_light_to == &edge && other.color == stretch.color;
    };
    if (std::ranges::any_of(stretches_, stands_for_it)) return true;
    const std::optional<Cone> cone = cone_between(*stretch.edge, edge);
    if (cone)
        stretches_.push_back({*cone, stretch.source, stretch.color, false, stretch.parent, stretch.edge,
                              false, stretch.parent_length, 0, &edge, false});
    return cone.has_value();
}

bool ConeTracer::was_crossed_on_this_line(std::size_t number, const LooseEdge& edge) const {
    for (const Stretch* stretch = &stretches_[number]; stretch->goes_straight_on && stretch->parent;) {
        stretch = &stretches_[*stretch->parent];
        if (stretch->edge == &edge) return true;
    }
    return false;
}

Bundle ConeTracer::unshaded(const Cone& cone, const Bundle& hits, const EdgeView& target, double depth) {
    parts_.assign(1, hits);
    for (const EdgeView& view : views_) {
        if (&view != &target && view.edge().front != Material::sensor)
            view.cast_shadow({cone.start.to, depth}, parts_);
        if (parts_.empty()) return {};
    }
    if (parts_.size() == 1) return parts_.front();
    corners_.clear();
    for (const Bundle& part : parts_)
        corners_.insert(corners_.end(), part.corners().begin(), part.corners().end());
    return Bundle::round(corners_, 0);
}

template <class IsTarget>
bool ConeTracer::surely_meets(const Cone& cone, const IsTarget& is_target) {
    double clear_to = infinity;
    for (const EdgeView& view : views_) {
        if (is_target(view.edge()) || view.edge().front == Material::sensor) continue;
        for (const Face face : {Face::front, Face::back}) {
            if (const Bundle hits = view.hits_on(face, cone); !hits.empty())
                clear_to = std::min(clear_to, view.depths_of(view.span_of(hits)).from);
        }
    }
    // With not even the level's edge ahead, the cone is outside the level.
    if (clear_to == infinity) return false;
    parts_.assign(1, cone.lines);
    for (const EdgeView& view : views_) {
        if (is_target(view.edge())) view.cast_shadow({cone.start.to, clear_to}, parts_);
    }
    return parts_.empty();
}

void ConeTracer::meet(std::size_t number, const EdgeView& view, Face face) {
    const LooseEdge& edge = view.edge();
    const Material material = face == Face::front || edge.hides_its_side() ? edge.front : edge.back;
    if (material == Material::wall) return;
    const Stretch& stretch = stretches_[number];
    const Cone& cone = stretch.cone;
    const Effect effect = effect_of(level_.objects, edge.owner.index, material, stretch.color);
    const bool is_goal = material == Material::receiver || material == Material::sensor;
    const bool is_known = !arrivals_.empty() && arrivals_.back().stretch == number &&
                          arrivals_.back().object.index == edge.owner.index;
    // A wide cone only stands for the light that gets to its own target.
    if ((effect.event == Event::absorb && !is_goal) || is_known ||
        (stretch.all_light_to != nullptr && stretch.all_light_to != &edge))
        return;

    Bundle hits = view.hits_on(face, cone);
    if (!hits.empty()) hits = unshaded(cone, hits, view, view.depths_of(view.span_of(hits)).from);
    if (hits.empty()) return;
    const Interval span = view.span_of(hits);
    const Interval depths = view.depths_of(span);
    const double length = std::max(0.0, depths.to - cone.start.from);

    if (is_goal) {
        const auto is_its = [&](const LooseEdge& each) { return each.owner.index == edge.owner.index; };
        arrivals_.push_back({number, edge.owner, length, stretch.is_sure && surely_meets(cone, is_its)});
        return;
    }
    if (effect.event == Event::refract || (edge.bulge > 0 && effect.reflected != Color::none)) {
        loss_ = {Loss::Cause::bent, number, edge.owner, length};
        return;
    }
    if (sums_up_echoes_ && sum_up_echo(number, edge)) return;
    const bool is_sure = stretch.is_sure && !edge.hides_its_side() &&
                         view.hits_on(face == Face::front ? Face::back : Face::front, cone).empty() &&
                         surely_meets(cone, [&](const LooseEdge& each) { return &each == &edge; });
    const bool comes_first = stretch.comes_first && effect.event != Event::split;
    if (effect.passed != Color::none) {
        const Cone onward{cone.origin, cone.axis, hits, {std::max(depths.from, cone.start.from), depths.to}};
        stretches_.push_back({onward, edge.owner, effect.passed, is_sure, number, &edge, true, length, 0,
                              nullptr, stretch.has_exact_way, comes_first});
    }
    if (effect.reflected == Color::none) return;
    if (const std::optional<Cone> back = reflected(cone, hits, edge, span)) {
        stretches_.push_back({*back, edge.owner, effect.reflected, is_sure, number, &edge, false, length, 0,
                              nullptr, stretch.has_exact_way, comes_first});
    } else {
        loss_ = {Loss::Cause::too_wide, number, edge.owner, length};
    }
}

}  // namespace moonbeam
