#include "core/solve/prove/boards/ray_graph.hpp"

#include "core/light/beam_tree.hpp"
#include "core/light/cast.hpp"
#include "core/light/rules.hpp"
#include "core/light/same_ray.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Hits within this length of a ray are one stop. Its members are found within twice that, so they include all
// that touches any of those hits.
constexpr double stop_length = 100 * touch_distance;

// Far finer than the touching distance, and far coarser than rounding.
constexpr double same_point = touch_distance / 100;

constexpr std::size_t chores_of_a_cast = chores_of_a_try / 4;
constexpr std::size_t chores_of_an_entry = chores_of_a_try / 16;

template <class Visit>
void visit_at_stop(const Scene& scene, Vec2 point, const Visit& visit) {
    scene.visit_near(Bounds{point, point}.grown(2 * stop_length), [&](const Surface& surface) {
        if (distance(surface.nearest_point(point), point) <= 2 * stop_length) visit(surface);
    });
}

std::vector<ObjectIndex> pieces_and_gates(const Puzzle& puzzle) {
    std::vector<ObjectIndex> actors;
    for (const Puzzle::Piece& piece : puzzle.pieces()) actors.push_back(piece.object);
    for (ObjectIndex i = 0; i < puzzle.level().objects.size(); ++i) {
        if (puzzle.level().objects[i].is<Gate>()) actors.push_back(i);
    }
    return actors;
}

// Whether two surfaces of one rank lie where `leg` ends, and do different things to it.
bool do_ids_decide_the_light(const Scene& scene, const Leg& leg) {
    std::map<Material, Color> passed;
    bool differ = false;
    scene.visit_touching(leg.to, [&](const Surface& surface) {
        const Material material = surface.material_met(leg.direction, leg.to);
        const Color color = effect_of(scene.objects(), surface.object, material, leg.color).passed;
        differ = passed.try_emplace(material, color).first->second != color || differ;
    });
    return differ && leg.event != Event::corner;
}

}  // namespace

RayGraph::RayGraph(const Board& board, Rays rays)
    : puzzle_(board.puzzle),
      candidates_(board.candidates),
      goals_(board.goals),
      cuts_(rays == Rays::cut),
      actors_(pieces_and_gates(puzzle_)),
      stage_(puzzle_.level(), actors_),
      has_rounded_(cuts_),
      chores_(puzzle_.level().objects.size() * chores_of_an_entry) {
    for (const Object& object : puzzle_.level().objects) {
        if (object.is<Light>() && !object.player.any()) add_rays_of(object, first_rays_);
    }
    for (const Candidates::Sort& sort : candidates_.sorts()) {
        if (!puzzle_.authored(sort.pieces.front()).is<Light>()) continue;
        Node poses{{{{}, {}}}};
        for (Candidates::Id id = sort.first; id < sort.end; ++id) {
            Outcome& shining = outcomes_.emplace_back();
            shining.piece_met = Material::wall;
            add_rays_of(candidates_.scene().objects()[id], shining.onward);
            poses.stops.push_back({{{id, &shining}}, 1});
        }
        poses.stops.push_back({.empty = &outcomes_.emplace_back()});
        first_rays_.push_back(static_cast<RayId>(rays_.size()));
        rays_.push_back(std::move(poses));
    }
}

std::size_t RayGraph::bytes() const {
    constexpr std::size_t bytes_of_a_ray = 384;
    constexpr std::size_t bytes_of_a_cast = 160;
    constexpr std::size_t bytes_of_a_member = 96;
    return rays_.size() * bytes_of_a_ray + outcomes_.size() * bytes_of_a_cast + members_ * bytes_of_a_member;
}

RayGraph::Slip RayGraph::Slip::after(const Leg& leg, const Surface* met) const {
    constexpr double least_slope = 0.01;
    Slip next{place + heading * distance(leg.from, leg.to), heading};
    if (met != nullptr && met->arc) {
        const double slope = std::max(least_slope, std::abs(dot(leg.direction, leg.normal)));
        next.heading += 2 * next.place / (met->arc->radius * slope);
    }
    return next;
}

bool RayGraph::look_alike(RayId a, RayId b) const {
    constexpr double rounded_place = 1e-9;
    constexpr double rounded_direction = 1e-12;
    return same_ray(ray(a), ray(b)) && (distance(ray(a).origin, ray(b).origin) > rounded_place ||
                                        distance(ray(a).direction, ray(b).direction) > rounded_direction);
}

void RayGraph::find_lookalikes(RayId id) {
    const double key = ray_key(ray(id));
    auto near = by_ray_key_.lower_bound(key - same_ray_keys);
    for (; near != by_ray_key_.end() && near->first <= key + same_ray_keys; ++near) {
        ++chores_;
        if (look_alike(near->second, id)) rays_[near->second].has_lookalike = rays_[id].has_lookalike = true;
    }
    by_ray_key_.emplace_hint(near, key, id);
}

void RayGraph::lead_on(const Branch& branch, std::size_t gate_state, const Slip& slip, Outcome& outcome) {
    const std::size_t known = rays_.size();
    outcome.onward.push_back(id_of(branch, gate_state, slip));
    if (!cuts_ && rays_.size() > known) find_lookalikes(outcome.onward.back());
}

RayGraph::RayId RayGraph::id_of(const Branch& branch, std::size_t gate_state, const Slip& slip) {
    // Far finer than what the tracer takes for the same ray, and far coarser than its rounding.
    constexpr double places_per_unit = 1e8;
    constexpr double directions_per_unit = 1e12;
    const Ray& ray = branch.ray;
    const Key key{{std::llround(ray.origin.x * places_per_unit), std::llround(ray.origin.y * places_per_unit),
                   std::llround(ray.direction.x * directions_per_unit),
                   std::llround(ray.direction.y * directions_per_unit)},
                  branch.color,
                  gate_state,
                  branch.media};
    chores_ += chores_of_an_entry;
    const auto [entry, is_new] = ids_.try_emplace(key, static_cast<RayId>(rays_.size()));
    if (is_new) rays_.push_back({branch, gate_state, {}, slip});
    const Ray& kept = rays_[entry->second].branch.ray;
    has_rounded_ = has_rounded_ || kept.origin != ray.origin || kept.direction != ray.direction;
    return entry->second;
}

void RayGraph::add_rays_of(const Object& light, std::vector<RayId>& rays) {
    const auto& kind = std::get<Light>(light.kind);
    Outline outline;
    for (std::int64_t beam = 0; beam < kind.beams && !is_full(); ++beam) {
        stop_if_asked();
        Branch branch{ray_of(light, beam), kind.color};
        if (!shines_from(puzzle_.level().bounds(), branch.ray.origin)) continue;
        std::size_t tests = std::numeric_limits<std::size_t>::max();
        find_media(staged({}, 0), branch, tests, outline);
        for (std::size_t state = 0; state < goals_.gate_states(); ++state)
            rays.push_back(id_of(branch, state, {}));
    }
}

const Scene& RayGraph::staged(std::span<const Candidates::Id> present, std::size_t gate_state) {
    for (std::size_t actor = 0; actor < actors_.size(); ++actor) {
        const Object& now = stage_.actor(actor);
        if (actor < puzzle_.pieces().size()) {
            if (now.on_board()) stage_.change(actor).player.tray = true;
            continue;
        }
        const bool open =
            goals_.is_open(std::get<Gate>(puzzle_.level().objects[actors_[actor]].kind), gate_state);
        if (std::get<Gate>(now.kind).open != open) std::get<Gate>(stage_.change(actor).kind).open = open;
    }
    for (const Candidates::Id id : present) {
        const std::vector<std::size_t>& pieces = candidates_.sorts()[candidates_[id].sort].pieces;
        Object& piece = stage_.change(
            *std::ranges::find_if(pieces, [&](std::size_t each) { return !stage_.actor(each).on_board(); }));
        piece.position = candidates_[id].pose.position;
        piece.angle = candidates_[id].pose.angle;
        piece.player.tray = false;
    }
    return stage_.scene();
}

void RayGraph::find_stops(RayId ray_id) {
    Node& node = rays_[ray_id];
    const Ray& ray = node.branch.ray;
    chores_ += chores_of_a_cast;
    const Vec2 end = cast_leg(staged({}, node.gate_state), ray, node.branch.color).leg.to;
    const double length = distance(ray.origin, end);
    double reach = length + stop_length;
    std::vector<std::pair<double, Candidates::Id>> hits;
    candidates_.scene().walk(ray, reach, [&](const Surface& surface) {
        const Approach result = approach(ray, surface);
        if (result.verdict != Verdict::hit || result.distance > reach) return;
        hits.emplace_back(result.distance, surface.object);
        if (cuts_) reach = std::min(reach, result.distance + 2 * stop_length);
    });
    std::ranges::sort(hits);
    for (auto hit = hits.begin();;) {
        const bool is_last = hit == hits.end() || hit->first >= length - stop_length;
        Stop& stop = node.stops.emplace_back();
        stop.point = is_last ? end : ray.at(hit->first);
        const auto add = [&](Candidates::Id id) {
            if (std::ranges::count(stop.members, id, &Member::candidate) == 0) stop.members.push_back({id});
        };
        for (const auto first = hit;
             hit != hits.end() && (is_last || hit->first <= first->first + stop_length); ++hit)
            add(hit->second);
        stop.hitters = stop.members.size();
        visit_at_stop(candidates_.scene(), stop.point, [&](const Surface& surface) {
            add(surface.object);
            if (!cuts_) return;
            const Approach result = approach(ray, surface);
            if (result.verdict != Verdict::runs_along &&
                (result.verdict != Verdict::hit || distance(result.point, stop.point) > same_point))
                stop.is_blurred = true;
        });
        members_ += 1 + stop.members.size();
        chores_ += (1 + stop.members.size()) * chores_of_an_entry;
        if (is_last) return;
        if (cuts_) return cut_at(stop, node);
    }
}

void RayGraph::cut_at(Stop& stop, const Node& node) {
    const Ray& ray = node.branch.ray;
    const Scene& scene = staged({}, node.gate_state);
    // A ray that starts at the point would pass through what touches it there.
    visit_at_stop(scene, stop.point, [&](const Surface& surface) {
        const Approach result = approach(ray, surface);
        if (result.verdict == Verdict::hit && result.distance > distance(ray.origin, stop.point) + same_point)
            stop.is_blurred = true;
    });
    Outcome& passing = outcomes_.emplace_back();
    const Leg leg{ray.origin, stop.point, ray.direction};
    visit_checkpoints_on(scene, leg, [&](ObjectIndex goal) { add_receipt(node, goal, passing); });
    passing.onward.push_back(id_of({{stop.point, ray.direction}, node.branch.color, node.branch.media},
                                   node.gate_state, node.slip.after(leg, nullptr)));
    stop.empty = &passing;
    stop.is_cut = true;
}

void RayGraph::add_receipt(const Node& node, ObjectIndex goal, Outcome& outcome) const {
    const std::size_t slot = node.gate_state * goals_.all().size() + goals_.number_of(goal);
    outcome.receipts.push_back({static_cast<std::uint32_t>(slot), node.branch.color});
}

const RayGraph::Outcome& RayGraph::outcome(RayId ray, Stop& stop, std::span<const std::uint32_t> present) {
    const auto candidates = [&] {
        std::vector<Candidates::Id> ids;
        for (const std::uint32_t place : present) ids.push_back(stop.members[place].candidate);
        return ids;
    };
    const Outcome*& known = present.empty()       ? stop.empty
                            : present.size() == 1 ? stop.members[present.front()].alone
                                                  : crowded_[{&stop, candidates()}];
    if (known == nullptr) known = &outcomes_.emplace_back(cast(ray, stop, candidates()));
    return *known;
}

RayGraph::Outcome RayGraph::cast(RayId ray, const Stop& stop, std::span<const Candidates::Id> present) {
    chores_ += chores_of_a_cast;
    const Node& node = rays_[ray];
    const Branch& branch = node.branch;
    const Scene& scene = staged(present, node.gate_state);
    const Cast found = cast_leg(scene, branch.ray, branch.color);
    Leg leg = found.leg;
    Outcome outcome;
    outcome.is_tied = found.touching > 1 && std::ranges::any_of(present, [&](Candidates::Id id) {
                          return candidates_.has_twins(id);
                      });
    // Beside a joint, a leg's end depends on the surface that it starts from, which may not be staged here.
    const bool ends_at_once = leg.object && distance(leg.from, leg.to) <= 2 * stop_length;
    outcome.is_certain = distance(leg.to, stop.point) <= 2 * stop_length && !ends_at_once &&
                         !(outcome.is_tied && do_ids_decide_the_light(scene, leg));
    if (puzzle_.piece_of(leg.object)) outcome.piece_met = found.surface->material_met(leg.direction, leg.to);
    const auto receive = [&](ObjectIndex goal) { add_receipt(node, goal, outcome); };
    visit_checkpoints_on(scene, leg, receive);
    if (leg.event == Event::absorb && leg.object &&
        scene.objects()[*leg.object].facts().goal != GoalRole::none)
        receive(*leg.object);
    const Slip slip = node.slip.after(leg, found.surface);
    const bool was_in_doubt = has_rounded_ && has_magnified_;
    has_magnified_ = has_magnified_ || slip.place > touch_distance;
    if (leg.onward && leg.event == Event::reflect) {
        lead_on({{leg.to, *leg.onward}, branch.color, branch.media}, node.gate_state, slip, outcome);
    } else if (leg.onward) {
        scatter(scene, leg, found.touching == 1 ? found.surface : nullptr, branch.media, scattering_);
        for (const Branch& next : scattering_.branches()) lead_on(next, node.gate_state, slip, outcome);
    }
    // Either may come first. To leave out one case is enough, and the others may still have wins.
    if (!was_in_doubt && has_rounded_ && has_magnified_) outcome.is_certain = false;
    return outcome;
}

}  // namespace moonbeam
