#include "core/cones/cone_tracer.hpp"

#include "core/light/beam_tree.hpp"

namespace moonbeam {
namespace {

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
    if (stretch.edge == nullptr)
        return both_fixed && distance(edge.middle, stretch.cone.origin) <= touch_distance / 2;
    if (stretch.edge->bulge > 0 || (!both_fixed && edge.owner.index != stretch.source.index)) return false;
    const Segment& left = stretch.edge->middle;
    const Segment& next = edge.middle;
    if (next.a != left.a && next.a != left.b && next.b != left.a && next.b != left.b) return false;
    const Vec2 normal = left_of(normalized(left.b - left.a));
    const Vec2 far_end = next.a == left.a || next.a == left.b ? next.b : next.a;
    const Vec2 outwards = stretch.cone.turned_in(dot(far_end - left.a, normal) > 0 ? -normal : normal);
    // All beams must leave on the side that the other edge is not on, however far the object has swung.
    const double least_slant = 2 * edge.owner.pose.swing_radians() + cone_slack;
    return std::ranges::all_of(stretch.cone.lines.corners(), [&](Vec2 line) {
        return dot({1, line.x}, outwards) > least_slant;
    });
}

}  // namespace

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
    for (std::int64_t beam = 0; beam < kind.beams; ++beam)
        stretches_.push_back({cone_from_light(ray_of(light, beam), loose.pose), loose, kind.color, is_sure});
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
    const Material material = face == Face::front ? edge.front : edge.back;
    if (material == Material::wall) return;
    const Stretch& stretch = stretches_[number];
    const Cone& cone = stretch.cone;
    const auto* filter = std::get_if<Filter>(&objects_[edge.owner.index].kind);
    const Color color = filter != nullptr ? stretch.color & filter->color : stretch.color;
    const bool is_known = !arrivals_.empty() && arrivals_.back().stretch == number &&
                          arrivals_.back().object.index == edge.owner.index;
    // A wide cone only stands for the light that gets to its own target.
    if (color == Color::none || is_known ||
        (stretch.all_light_to != nullptr && stretch.all_light_to != &edge))
        return;

    Bundle hits = view.hits_on(face, cone);
    if (!hits.empty()) hits = unshaded(cone, hits, view, view.depths_of(view.span_of(hits)).from);
    if (hits.empty()) return;
    const Interval span = view.span_of(hits);
    const Interval depths = view.depths_of(span);
    const double length = std::max(0.0, depths.to - cone.start.from);

    if (material == Material::receiver || material == Material::sensor) {
        const auto is_its = [&](const LooseEdge& each) { return each.owner.index == edge.owner.index; };
        arrivals_.push_back({number, edge.owner, length, stretch.is_sure && surely_meets(cone, is_its)});
        return;
    }
    if (material == Material::glass || (edge.bulge > 0 && material != Material::filter)) {
        loss_ = {Loss::Cause::bent, number, edge.owner, length};
        return;
    }
    if (sums_up_echoes_ && sum_up_echo(number, edge)) return;
    const bool is_sure = stretch.is_sure &&
                         view.hits_on(face == Face::front ? Face::back : Face::front, cone).empty() &&
                         surely_meets(cone, [&](const LooseEdge& each) { return &each == &edge; });
    if (material != Material::mirror) {
        const Cone onward{cone.origin, cone.axis, hits, {std::max(depths.from, cone.start.from), depths.to}};
        stretches_.push_back({onward, edge.owner, color, is_sure, number, &edge, true, length, 0, nullptr,
                              stretch.has_exact_way});
    }
    if (material == Material::filter) return;
    if (const std::optional<Cone> back = reflected(cone, hits, edge, span)) {
        stretches_.push_back({*back, edge.owner, color, is_sure, number, &edge, false, length, 0, nullptr,
                              stretch.has_exact_way});
    } else {
        loss_ = {Loss::Cause::too_wide, number, edge.owner, length};
    }
}

}  // namespace moonbeam
