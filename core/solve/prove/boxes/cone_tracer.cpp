#include "core/solve/prove/boxes/cone_tracer.hpp"

#include "core/light/rules.hpp"
#include "core/light/tracer.hpp"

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
