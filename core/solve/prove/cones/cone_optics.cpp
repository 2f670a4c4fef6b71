#include "core/geometry/angle.hpp"
#include "core/solve/prove/cones/cone_tracer.hpp"

// How cones pass glass and curves.
namespace moonbeam {
namespace {

// A beam that is nearer to grazing than this may skim a surface, so it is never called sure.
constexpr double widest_sure_sine = 0.998;
// Rounding can change the sine by this much over all the bounces that a light may make in one circle.
constexpr double drift_of_sines = 1e-8;

// A wide cone that has come back to a curve so often is refilled by it, and would go on for ever.
bool keeps_coming_back(std::span<const ConeTracer::Stretch> stretches, const ConeTracer::Stretch& last,
                       ObjectIndex curve) {
    constexpr double least_slopes = 0.05;
    constexpr int most_times = 2;
    int times = 0;
    for (const ConeTracer::Stretch* at = &last; at->parent && at->has_exact_way;
         at = &stretches[*at->parent]) {
        if (bounds_of(at->cone.lines.corners()).size().x < least_slopes) break;
        times += at->source.index != curve && stretches[*at->parent].source.index == curve ? 1 : 0;
    }
    return times > most_times;
}

}  // namespace

const ConeTracer::Stretch* ConeTracer::leaving_curve(std::size_t number, ObjectIndex curve) const {
    for (const Stretch* at = &stretches_[number]; at->edge != nullptr; at = &stretches_[*at->parent]) {
        if (at->source.index == curve) return at;
        if (!at->goes_straight_on) break;
    }
    return nullptr;
}

// Chords only tell which curves are near. They stay as far from them however narrow the cone gets.
void ConeTracer::find_rims(std::size_t number) {
    rims_.clear();
    deepest_ = infinity;
    for (std::size_t first = 0; first < views_.size();) {
        const LooseEdge& edge = views_[first].edge();
        if (!edge.arc || edge.front == Material::sensor) {
            ++first;
            continue;
        }
        const auto begin = views_.begin() + static_cast<std::ptrdiff_t>(first);
        const auto end = std::find_if(begin, views_.end(), [&](const EdgeView& view) {
            return view.edge().owner.index != edge.owner.index;
        });
        const std::size_t known = rims_.size();
        add_rims(number, first, static_cast<std::size_t>(end - begin));
        if (rims_.size() == known) {
            views_.erase(begin, end);
        } else {
            first += rims_.back().views;
        }
    }
}

void ConeTracer::add_rims(std::size_t number, std::size_t first_view, std::size_t views) {
    const Stretch& stretch = stretches_[number];
    const LooseEdge& edge = views_[first_view].edge();
    const Media bit = edge.front == Material::glass ? glass_.bit_of(edge.owner.index) : 0;
    const Stretch* left = leaving_curve(number, edge.owner.index);
    if (left != nullptr && !left->is_in_hollow) return;
    const bool starts_inside = left != nullptr || (stretch.media & bit) != 0;
    const auto bounce =
        std::ranges::lower_bound(bounces_, number, {}, &std::pair<std::size_t, Incidence>::first);
    const bool has_bounced = left == &stretch && bounce != bounces_.end() && bounce->first == number;
    for (const bool is_hollow : {false, true}) {
        if (is_hollow ? bit != 0 && !starts_inside : starts_inside) continue;
        ++incidences_;
        const std::optional<Incidence> incidence =
            has_bounced ? bounce->second.next_in_hollow(edge)
                        : Incidence::on_circle(stretch.cone, stretch.cone.lines, edge, is_hollow);
        if (!incidence) continue;
        const Interval depths = incidence->depths_in(stretch.cone);
        const bool stops_them =
            incidence->is_within_arc() && depths.from > stretch.cone.start.to + graze_length(*edge.arc);
        const bool none_misses = incidence->widest_sine() < 1 - clearance_of_ends / edge.arc->radius;
        // What is sent into the hollow comes to the circle again, however soon.
        const bool comes_back = left == &stretch && !stretch.goes_straight_on &&
                                stretch.all_light_to == nullptr && incidence->is_within_arc();
        rims_.push_back({first_view, views, is_hollow, depths, has_bounced ? incidence : std::nullopt,
                         comes_back || (stops_them && none_misses)});
        if (rims_.back().is_met_by_all) deepest_ = std::min(deepest_, depths.to + clearance_of_ends);
        if (stops_them) return;
    }
}

void ConeTracer::meet_rim(std::size_t number, const Rim& rim) {
    const Stretch& stretch = stretches_[number];
    const Cone& cone = stretch.cone;
    const std::span<const EdgeView> chords = std::span(views_).subspan(rim.first_view, rim.views);
    const LooseEdge& edge = chords.front().edge();
    const bool front_is_hollow =
        std::get<CircleShape>(level_.objects[edge.owner.index].shape).arc.has_value();
    const Effect effect = effect_of(level_.objects, edge.owner.index,
                                    rim.is_hollow == front_is_hollow ? edge.front : edge.back, stretch.color);
    if (effect.event == Event::absorb || stretch.all_light_to != nullptr) return;

    corners_.clear();
    double nearest = infinity;
    bool is_unclear = false;
    for (const EdgeView& chord : chords) {
        if (!glass_.may_hold(stretch.media, chord.edge())) continue;
        for (const Face face : {Face::front, Face::back}) {
            const Bundle hits = chord.hits_on(face, cone);
            if (hits.empty()) continue;
            corners_.insert(corners_.end(), hits.corners().begin(), hits.corners().end());
            nearest = std::min(nearest, chord.depths_of({0, 1}).from);
            is_unclear = is_unclear || (effect.event == Event::refract && lies_along_another(chord.edge()));
        }
    }
    nearest = std::max(nearest, rim.depths.from);
    if (corners_.empty() || nearest > deepest_) return;
    const Bundle hits =
        unshaded(cone, rim.is_met_by_all ? cone.lines : Bundle::round(corners_, 0), nullptr, nearest);
    if (hits.empty()) return;
    Impact impact{number, &edge, rim.is_hollow, hits};
    impact.incidence =
        rim.carried_on ? rim.carried_on : Incidence::on_circle(cone, hits, edge, rim.is_hollow);
    if (!impact.incidence) return;
    impact.depths = impact.incidence->depths_in(cone);
    if (is_unclear) return lose(impact, Loss::Cause::unclear_glass);
    if (keeps_coming_back(stretches_, stretch, edge.owner.index)) return lose(impact, Loss::Cause::too_many);
    if (effect.event == Event::reflect && sums_up_echoes_ && sum_up_curve(impact, effect.reflected)) return;

    const auto is_its = [&](const LooseEdge& each) { return each.owner.index == edge.owner.index; };
    impact.is_sure = stretch.is_sure && rim.is_met_by_all &&
                     impact.incidence->widest_sine() < widest_sure_sine &&
                     std::ranges::count(rims_, rim.first_view, &Rim::first_view) == 1 &&
                     rim.depths.to + clearance_of_ends < clear_depth(cone, is_its);
    constexpr int most_halvings = 4;
    land_in_parts(impact, effect, rim.carried_on || effect.event == Event::pass ? 0 : most_halvings);
}

void ConeTracer::land_in_parts(Impact impact, const Effect& effect, int halvings) {
    constexpr double widest_angles = 6;
    if (effect.event == Event::reflect && impact.is_from_inside &&
        skip_to_end_of_arc(impact, effect.reflected))
        return;
    const Arc& arc = *impact.edge->arc;
    const Cone cone = stretches_[impact.stretch].cone;
    const double depth = cone.framed(arc.centre).x;
    const Interval heights = impact.lines.heights_at(depth);
    const Interval sines = impact.incidence->sines();
    const Interval angles = impact.incidence->angles();
    const bool is_due_to_lines = 2 * (heights.to - heights.from) > (sines.to - sines.from) * arc.radius;
    // Each further bounce in the hollow spreads the light as much again.
    const double grazing = 90 - std::max(-angles.from, angles.to);
    const bool may_bounce_again = impact.is_from_inside && 2 * grazing < arc.sweep_degrees;
    if (halvings == 0 || !is_due_to_lines ||
        angles.to - angles.from <= widest_angles / (may_bounce_again ? 2 : 1))
        return pass_on(impact, effect);
    const Vec2 middle{depth, (heights.from + heights.to) / 2};
    impact.is_sure = false;
    for (const Bundle& half : {impact.lines.over(middle), impact.lines.under(middle)}) {
        if (half.empty()) continue;
        ++incidences_;
        impact.lines = half;
        impact.incidence = Incidence::on_circle(cone, half, *impact.edge, impact.is_from_inside);
        if (!impact.incidence || loss_) continue;
        impact.depths = impact.incidence->depths_in(cone);
        land_in_parts(impact, effect, halvings - 1);
    }
}

std::span<const LooseEdge> ConeTracer::surface_of(const LooseEdge& edge) const {
    if (!edge.arc) return {&edge, 1};
    const auto is_its = [&](const LooseEdge& each) { return each.owner.index == edge.owner.index; };
    const auto first = std::ranges::find_if(edges_, is_its);
    return edges_.subspan(static_cast<std::size_t>(first - edges_.begin()),
                          static_cast<std::size_t>(std::find_if_not(first, edges_.end(), is_its) - first));
}

bool ConeTracer::lies_along_another(const LooseEdge& edge) const {
    return std::ranges::any_of(edges_, [&](const LooseEdge& other) { return may_lie_along(edge, other); });
}

void ConeTracer::refract(const Impact& impact) {
    const Media media = stretches_[impact.stretch].media;
    const Color color = stretches_[impact.stretch].color;
    const Media bit = glass_.bit_of(impact.edge->owner.index);
    const std::optional<Glass> from = glass_.medium_in(media);
    const std::optional<Glass> to = glass_.medium_in(media ^ bit);
    if (bit == 0 || !from || !to) return lose(impact, Loss::Cause::unclear_glass);
    const auto ratio_for = [&](Color primary) { return index_for(*from, primary) / index_for(*to, primary); };
    if (from->dispersion == 0 && to->dispersion == 0)
        return refract(impact, color, ratio_for(Color::green), media ^ bit);
    for (const Color primary : primary_colours) {
        if ((color & primary) != Color::none) refract(impact, primary, ratio_for(primary), media ^ bit);
    }
}

void ConeTracer::refract(Impact impact, Color color, double ratio, Media beyond) {
    const Incidence& incidence = *impact.incidence;
    const bool is_round = impact.edge->arc.has_value();
    const double widest = std::min(1.0, incidence.widest_sine()) * ratio;
    const bool may_pass = ratio == 1 || incidence.least_sine() * ratio < 1;
    const bool may_graze = widest > 1 - drift_of_sines;
    // A beam that enters a circle along its tangent never finds the way out, and is then taken to be in it.
    if (is_round && !impact.is_from_inside && may_pass && may_graze)
        return lose(impact, Loss::Cause::unclear_glass);
    impact.is_sure = impact.is_sure && incidence.widest_sine() < widest_sure_sine &&
                     (!may_pass || widest < widest_sure_sine);
    if (ratio == 1) {
        go_straight_on(impact, color).media = beyond;
        return;
    }
    if (may_pass) {
        const std::optional<Cone> through = incidence.refracted(ratio);
        if (!through) return lose(impact, Loss::Cause::too_wide);
        Stretch& onward = add_branch(impact, *through, color, true);
        onward.media = beyond;
        onward.gain = incidence.gain_of_refraction(ratio);
    }
    if (may_graze && !(is_round && impact.is_from_inside && skip_rounds_in_disc(impact, color, ratio)))
        reflect(impact, color);
}

// Each bounce off a curve widens a cone many times, so following it would take very small boxes.
bool ConeTracer::sum_up_curve(const Impact& impact, Color color) {
    const Stretch& stretch = stretches_[impact.stretch];
    const ObjectIndex curve = impact.edge->owner.index;
    const auto stands_for_it = [&](const Stretch& other) {
        return other.is_all_of_curve && other.source.index == curve && other.color == color &&
               other.media == stretch.media && other.is_in_hollow == impact.is_from_inside;
    };
    if (std::ranges::any_of(stretches_, stands_for_it)) return true;
    constexpr double widest_followed = 50;
    if (const Interval angles = impact.incidence->angles(); angles.to - angles.from <= widest_followed)
        return false;
    for (const Cone& cone : cones_from_curve(surface_of(*impact.edge), impact.is_from_inside)) {
        Stretch& all = add_branch(impact, cone, color, false);
        all.has_exact_way = false;
        all.is_all_of_curve = true;
    }
    return true;
}

bool ConeTracer::has_clear_rim(const LooseEdge& curve, double gap) const {
    const std::span<const LooseEdge> chords = surface_of(curve);
    return std::ranges::none_of(edges_, [&](const LooseEdge& other) {
        return other.owner.index != curve.owner.index && other.front != Material::wall &&
               std::ranges::any_of(chords, [&](const LooseEdge& chord) {
                   return come_within(chord.middle, other.middle,
                                      gap + chord.play() + other.play() + cone_slack);
               });
    });
}

// Light that grazes the hollow of an arc bounces along it without limit, but always at the same angle. So its
// last bounce is at most twice that angle from the end.
bool ConeTracer::skip_to_end_of_arc(const Impact& impact, Color color) {
    constexpr double most_bounces_followed = 24;
    // The light could get back into a longer one.
    constexpr double longest_sweep = 315;
    constexpr double steepest_skipped = 22;
    const Arc& arc = *impact.edge->arc;
    const double sine =
        std::min(1.0, impact.incidence->least_sine()) - cone_slack / arc.radius - drift_of_sines;
    if (sine <= 0 || arc.sweep_degrees > longest_sweep) return false;
    const double grazing = heading_of({sine, std::sqrt(1 - sine * sine)});
    const double bounces = arc.sweep_degrees / (2 * grazing);
    // Nothing is lost by skipping where the bounces would leave the last one's place as uncertain.
    const Interval angles = impact.incidence->angles();
    const bool is_blurred =
        grazing < steepest_skipped && 2 * std::max(1.0, bounces) * (angles.to - angles.from) > grazing;
    if ((bounces < most_bounces_followed && !is_blurred) ||
        !has_clear_rim(*impact.edge, arc.radius * (1 - sine)))
        return false;
    const double sense = impact.incidence->sines().from > 0 ? 1 : -1;
    const std::optional<Cone> last =
        Incidence::round_about(*impact.edge,
                               direction_of(arc.middle_degrees + sense * (arc.sweep_degrees / 2 - grazing)),
                               grazing, sense > 0 ? Interval{sine, 1} : Interval{-1, -sine})
            .reflected();
    if (!last) return false;
    add_branch(impact, *last, color, false).is_in_hollow = false;
    skips_legs_ = true;
    return true;
}

// Light that is reflected inside a disc meets its rim at the same angle for ever. Only rounding can let it
// out, which it may do anywhere, and then along the tangent.
bool ConeTracer::skip_rounds_in_disc(const Impact& impact, Color color, double ratio) {
    constexpr int sectors = 16;
    if (!has_clear_rim(*impact.edge, impact.edge->arc->radius * (1 - 1 / ratio + drift_of_sines)))
        return false;
    skips_legs_ = true;
    const Interval sines = impact.incidence->sines();
    const Interval critical{(1 - drift_of_sines) / ratio, (1 + drift_of_sines) / ratio};
    for (const Interval band : {critical, Interval{-critical.to, -critical.from}}) {
        for (int sector = 0; sector < sectors && band.from <= sines.to && sines.from <= band.to; ++sector) {
            const std::optional<Cone> out =
                Incidence::round_about(*impact.edge, direction_of(360.0 * sector / sectors), 180.0 / sectors,
                                       band)
                    .refracted(ratio);
            if (!out) return false;
            add_branch(impact, *out, color, true).media ^= glass_.bit_of(impact.edge->owner.index);
        }
    }
    return true;
}

}  // namespace moonbeam
