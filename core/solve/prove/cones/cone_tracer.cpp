#include "core/solve/prove/cones/cone_tracer.hpp"

#include <utility>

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

// Light that leaves a face of glass stays on one side of it, even if it grazes it. All that it could meet of
// the faces on the other side is a corner, which stops it.
bool is_across_glass_face(const Segment& face, bool is_inside, const Segment& other) {
    const Vec2 away = left_of(normalized(face.b - face.a)) * (is_inside ? 1 : -1);
    return std::ranges::all_of(std::array{other.a, other.b}, [&](Vec2 end) {
        return end == face.a || end == face.b || dot(end - face.a, away) > clearance_of_ends;
    });
}

// Whether the beams of `stretch` start on `edge`, or have it behind them as the next edge round a joint.
bool is_left_behind(const ConeTracer::Stretch& stretch, const LooseEdge& edge) {
    if (&edge == stretch.edge) return true;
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

ConeTracer::ConeTracer(const Level& level)
    : level_(level), legs_always_traced_(legs_always_traced(level)), glass_(level) {}

void ConeTracer::clear() {
    stretches_.clear();
    arrivals_.clear();
    origins_.clear();
    bounces_.clear();
    loss_.reset();
    skips_legs_ = false;
    incidences_ = 0;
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
        const LoosePoint origin = loose.pose.loosened(ray.origin);
        const Bounds origins = origin.bounds();
        if (!origins.overlaps(level_.bounds().grown(cone_slack))) continue;
        const bool surely_shines =
            shines_from(level_.bounds(), origins.min) && shines_from(level_.bounds(), origins.max);
        stretches_.push_back({cone_from_light(ray, loose.pose), loose, kind.color, is_sure && surely_shines});
        stretches_.back().comes_first = std::exchange(comes_first, false);
        origins_.push_back(origin);
    }
}

void ConeTracer::place_lights_in_glass() {
    for (std::size_t number = 0; number < origins_.size(); ++number) {
        const LoosePoint& origin = origins_[number];
        const auto [media, in_doubt] =
            glass_.round_light(origin.centre, length(half_size_round(origin.spread)));
        stretches_[number].media = media;
        if (in_doubt != nullptr && !loss_) loss_ = {Loss::Cause::unclear_glass, number, *in_doubt};
    }
}

void ConeTracer::follow(std::span<const LooseEdge> edges, bool sums_up_echoes) {
    edges_ = edges;
    sums_up_echoes_ = sums_up_echoes;
    glass_.look_at(edges);
    place_lights_in_glass();
    const std::size_t most_stretches = 120 + 8 * stretches_.size();
    for (std::size_t number = 0; number < stretches_.size() && !loss_; ++number) {
        stop_if_asked();
        look_along(number);
        const auto goes_on_to = [&](const EdgeView& view) {
            if (!loss_ && stretches_.size() > most_stretches)
                loss_ = {Loss::Cause::too_many, number, view.edge().owner};
            return !loss_;
        };
        for (const EdgeView& view : views_) {
            for (const Face face : {Face::front, Face::back}) {
                if (goes_on_to(view)) meet(number, view, face);
            }
        }
        for (const Rim& rim : rims_) {
            if (goes_on_to(views_[rim.first_view])) meet_rim(number, rim);
        }
    }
    allow_for_the_budget();
}

void ConeTracer::allow_for_the_budget() {
    const bool are_few = stretches_.size() <= legs_always_traced_ / 2;
    if (are_few && !loss_ && !skips_legs_ && std::ranges::all_of(stretches_, &Stretch::has_exact_way)) return;
    for (Stretch& stretch : stretches_) stretch.is_sure = stretch.is_sure && are_few && stretch.comes_first;
    for (Arrival& arrival : arrivals_) {
        // The search for checkpoints has one budget for all lights.
        arrival.is_sure = arrival.is_sure && stretches_[arrival.stretch].is_sure &&
                          level_.objects[arrival.object.index].facts().material == Material::receiver;
    }
}

void ConeTracer::look_along(std::size_t number) {
    Stretch& stretch = stretches_[number];
    const Bounds box = bounds_of(stretch.cone.lines.corners());
    views_.clear();
    const auto is_passed = [&](const LooseEdge& edge) {
        if (edge.arc) return false;
        if (edge.front == Material::glass && stretch.edge != nullptr &&
            stretch.source.index == edge.owner.index &&
            is_across_glass_face(stretch.edge->middle, (stretch.media & glass_.bit_of(edge.owner.index)) != 0,
                                 edge.middle))
            return true;
        return is_left_behind(stretch, edge) || was_crossed_on_this_line(number, edge);
    };
    for (const LooseEdge& edge : edges_) {
        if (edge.owner.is_fixed && is_well_outside(stretch.cone, box, edge)) continue;
        const EdgeView view(stretch.cone, {box.min.x, box.max.x}, edge);
        if (!view.may_be_in(stretch.cone) || is_passed(edge)) continue;
        views_.push_back(view);
        stretch.touched |= edge.owner.mark;
    }
    find_rims(number);
}

bool ConeTracer::sum_up_echo(std::size_t number, const LooseEdge& edge) {
    const Stretch& stretch = stretches_[number];
    if (stretch.edge == nullptr || stretch.all_light_to == &edge) return false;
    const auto leaves_the_same = [&](const Stretch& other) {
        return stretch.edge->arc
                   ? other.source.index == stretch.source.index && other.is_in_hollow == stretch.is_in_hollow
                   : other.edge == stretch.edge;
    };
    bool is_echo = !stretch.has_exact_way;
    for (const Stretch* at = &stretch; at->parent && !is_echo; at = &stretches_[*at->parent])
        is_echo = at->edge == &edge && leaves_the_same(stretches_[*at->parent]);
    if (!is_echo) return false;
    const auto stands_for_it = [&](const Stretch& other) {
        return leaves_the_same(other) && other.all_light_to == &edge && other.color == stretch.color &&
               other.media == stretch.media;
    };
    if (std::ranges::any_of(stretches_, stands_for_it)) return true;
    const std::optional<Cone> cone = cone_between(surface_of(*stretch.edge), edge);
    if (cone)
        stretches_.push_back({*cone, stretch.source, stretch.color, false, stretch.parent, stretch.edge,
                              false, stretch.parent_length, 0, &edge, false, false, stretch.media,
                              stretch.is_in_hollow});
    return cone.has_value();
}

bool ConeTracer::was_crossed_on_this_line(std::size_t number, const LooseEdge& edge) const {
    for (const Stretch* stretch = &stretches_[number]; stretch->goes_straight_on && stretch->parent;) {
        stretch = &stretches_[*stretch->parent];
        if (stretch->edge == &edge) return true;
    }
    return false;
}

Bundle ConeTracer::unshaded(const Cone& cone, const Bundle& hits, const EdgeView* target, double depth) {
    parts_.assign(1, hits);
    for (const EdgeView& view : views_) {
        if (&view != target && view.edge().front != Material::sensor)
            view.cast_shadow({cone.start.to, depth}, parts_);
        if (parts_.empty()) return {};
    }
    if (parts_.size() == 1) return parts_.front();
    corners_.clear();
    for (const Bundle& part : parts_)
        corners_.insert(corners_.end(), part.corners().begin(), part.corners().end());
    return Bundle::round(corners_, 0);
}

double ConeTracer::clear_depth(const Cone& cone,
                               const std::function<bool(const LooseEdge&)>& is_target) const {
    double clear_to = infinity;
    for (const EdgeView& view : views_) {
        if (is_target(view.edge()) || view.edge().front == Material::sensor) continue;
        for (const Face face : {Face::front, Face::back}) {
            if (const Bundle hits = view.hits_on(face, cone); !hits.empty())
                clear_to = std::min(clear_to, view.depths_of(view.span_of(hits)).from);
        }
    }
    // With not even the level's edge ahead, the cone is outside the level.
    return clear_to == infinity ? -infinity : clear_to;
}

bool ConeTracer::surely_meets(const Cone& cone, const std::function<bool(const LooseEdge&)>& is_target) {
    const double clear_to = clear_depth(cone, is_target);
    if (clear_to == -infinity) return false;
    parts_.assign(1, cone.lines);
    for (const EdgeView& view : views_) {
        if (is_target(view.edge())) view.cast_shadow({cone.start.to, clear_to}, parts_);
    }
    return parts_.empty();
}

void ConeTracer::meet(std::size_t number, const EdgeView& view, Face face) {
    const LooseEdge& edge = view.edge();
    const Material material = face == Face::front ? edge.front : edge.back;
    const bool is_goal = material == Material::receiver || material == Material::sensor;
    if (material == Material::wall || (edge.arc && !is_goal)) return;
    const Stretch& stretch = stretches_[number];
    const Cone& cone = stretch.cone;
    const Effect effect = effect_of(level_.objects, edge.owner.index, material, stretch.color);
    const bool is_known = !arrivals_.empty() && arrivals_.back().stretch == number &&
                          arrivals_.back().object.index == edge.owner.index;
    // A wide cone only stands for the light that gets to its own target.
    if ((effect.event == Event::absorb && !is_goal) || is_known ||
        (stretch.all_light_to != nullptr && stretch.all_light_to != &edge))
        return;

    if (const Media bit = material == Material::glass ? glass_.bit_of(edge.owner.index) : 0;
        bit != 0 && ((stretch.media & bit) != 0) != (face == Face::back))
        return;

    Bundle hits = view.hits_on(face, cone);
    if (hits.empty()) return;
    const double nearest = view.depths_of(view.span_of(hits)).from;
    if (nearest > deepest_ || !glass_.may_hold(stretch.media, edge)) return;
    hits = unshaded(cone, hits, &view, nearest);
    if (hits.empty()) return;
    const Interval span = view.span_of(hits);
    Impact impact{number, &edge, face == Face::back, hits, span, view.depths_of(span)};

    if (is_goal) {
        const auto is_its = [&](const LooseEdge& each) { return each.owner.index == edge.owner.index; };
        const bool is_sure = stretch.is_sure && surely_meets(cone, is_its);
        arrivals_.push_back({number, edge.owner, length_to(impact), is_sure});
        return;
    }
    if (material == Material::glass && lies_along_another(edge))
        return lose(impact, Loss::Cause::unclear_glass);
    if (sums_up_echoes_ && sum_up_echo(number, edge)) return;
    impact.is_sure = stretch.is_sure &&
                     view.hits_on(face == Face::front ? Face::back : Face::front, cone).empty() &&
                     surely_meets(cone, [&](const LooseEdge& each) { return &each == &edge; });
    if (material == Material::glass)
        impact.incidence = Incidence::on_face(cone, hits, edge, face == Face::front, span);
    pass_on(impact, effect);
}

void ConeTracer::pass_on(const Impact& impact, const Effect& effect) {
    const std::size_t first = stretches_.size();
    incidences_ += impact.incidence ? 2U : 0U;
    if (effect.event == Event::refract) {
        refract(impact);
    } else {
        if (effect.passed != Color::none) go_straight_on(impact, effect.passed);
        if (effect.reflected != Color::none) reflect(impact, effect.reflected);
    }
    const bool stays_one_beam = stretches_.size() == first + 1 && effect.event != Event::split &&
                                stretches_.back().color == (effect.passed | effect.reflected);
    if (stays_one_beam) stretches_.back().comes_first = stretches_[impact.stretch].comes_first;
}

ConeTracer::Stretch& ConeTracer::add_branch(const Impact& impact, const Cone& cone, Color color,
                                            bool goes_through) {
    const Stretch& parent = stretches_[impact.stretch];
    return stretches_.emplace_back(Stretch{.cone = cone,
                                           .source = impact.edge->owner,
                                           .color = color,
                                           .is_sure = impact.is_sure,
                                           .parent = impact.stretch,
                                           .edge = impact.edge,
                                           .parent_length = length_to(impact),
                                           .has_exact_way = parent.has_exact_way,
                                           .media = parent.media,
                                           .is_in_hollow = impact.is_from_inside != goes_through});
}

ConeTracer::Stretch& ConeTracer::go_straight_on(const Impact& impact, Color color) {
    const Cone& cone = stretches_[impact.stretch].cone;
    const Interval start{std::max(impact.depths.from, cone.start.from), impact.depths.to};
    Stretch& onward = add_branch(impact, {cone.origin, cone.axis, impact.lines, start}, color, true);
    onward.goes_straight_on = true;
    return onward;
}

void ConeTracer::reflect(const Impact& impact, Color color) {
    const std::optional<Cone> back = impact.edge->arc ? impact.incidence->reflected()
                                                      : reflected(stretches_[impact.stretch].cone,
                                                                  impact.lines, *impact.edge, impact.span);
    if (!back) return lose(impact, Loss::Cause::too_wide);
    if (impact.edge->arc && impact.is_from_inside)
        bounces_.emplace_back(stretches_.size(), *impact.incidence);
    add_branch(impact, *back, color, false).gain =
        impact.incidence ? impact.incidence->gain_of_reflection() : Gain{};
}

double ConeTracer::length_to(const Impact& impact) const {
    return std::max(0.0, impact.depths.to - stretches_[impact.stretch].cone.start.from);
}

void ConeTracer::lose(const Impact& impact, Loss::Cause cause) {
    loss_ = {cause, impact.stretch, impact.edge->owner, length_to(impact)};
}

}  // namespace moonbeam
