#include "core/solve/prove/boards/board.hpp"

#include <set>

#include "core/game/placements.hpp"
#include "core/geometry/angle.hpp"
#include "core/light/beam_tree.hpp"
#include "core/light/cast.hpp"
#include "core/light/rules.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_candidates = 100'000;
constexpr std::size_t most_board_pieces = 200;
constexpr std::size_t most_candidate_points = 64;

// The others would change what a ray meets by more than being in its way.
bool suits_a_board(const Object& piece) {
    const Outline outline = outline_of(piece);
    return piece.facts().goal == GoalRole::none && !piece.is<Gate>() && !piece.is<Glass>() && !outline.arc &&
           outline.corner_count() <= most_candidate_points;
}

// Poses with the same key put the same surfaces in the same places.
std::pair<Vec2, double> key_of(const Object& piece, const Pose& pose) {
    const std::optional<Sides> sides = sides_of(piece);
    const bool is_symmetric =
        std::holds_alternative<SegmentShape>(piece.shape) && (!sides || sides->front == sides->back);
    const double angle = wrap_degrees(pose.angle);
    return {pose.position, tidy(is_symmetric && angle >= 180 ? angle - 180 : angle)};
}

std::set<std::pair<Vec2, double>> keys_of(const Object& piece, std::span<const Pose> poses) {
    std::set<std::pair<Vec2, double>> keys;
    for (const Pose& pose : poses) {
        if (pose.on_board) keys.insert(key_of(piece, pose));
    }
    return keys;
}

Level without_pieces(const Puzzle& puzzle) {
    Level level = puzzle.level();
    for (const Puzzle::Piece& piece : puzzle.pieces())
        level.objects.edit(piece.object, [](Object& object) { object.player.tray = true; });
    return level;
}

// Hits within this length of a ray are one stop. Its members are found within twice that, so they include all
// that touches any of those hits.
constexpr double stop_length = 100 * touch_distance;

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

// Beams of up to four colours can leave a filter as one ray, which the game then follows for each of them.
constexpr std::size_t most_legs_of_a_ray = 4;

bool can_divide_light(const Object& object) {
    const auto* light = object.as<Light>();
    return light != nullptr ? light->beams > 1 : object.is<Splitter>() || object.is<Glass>();
}

}  // namespace

std::optional<Candidates> Candidates::of(const Puzzle& puzzle) {
    if (has_motion(puzzle.level()) || has_bodies(puzzle.level()) ||
        puzzle.pieces().size() > most_board_pieces)
        return std::nullopt;
    Placements placements(without_pieces(puzzle));
    std::vector<Sort> sorts;
    std::vector<Candidate> all;
    Level posed;
    posed.size = puzzle.level().size;
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
        const Object& authored = puzzle.authored(piece);
        const std::optional<std::vector<Pose>> poses = poses_of(puzzle, piece, most_candidates);
        if (!poses || !suits_a_board(authored)) return std::nullopt;
        std::set<std::pair<Vec2, double>> keys = keys_of(authored, *poses);
        std::size_t sort = 0;
        while (sort < sorts.size() &&
               (authored.on_board() || authored.is<Light>() ||
                puzzle.pieces()[sorts[sort].pieces.front()].first_twin != puzzle.pieces()[piece].first_twin))
            ++sort;
        if (sort < sorts.size()) {
            sorts[sort].pieces.push_back(piece);
            continue;
        }
        sorts.push_back({{piece}, static_cast<Id>(all.size()), 0, authored.on_board()});
        const ObjectIndex index = puzzle.pieces()[piece].object;
        Object object{{}, authored.kind, authored.shape};
        for (const Pose& pose : *poses) {
            stop_if_asked();
            if (!pose.on_board || keys.erase(key_of(authored, pose)) == 0) continue;
            object.position = pose.position;
            object.angle = pose.angle;
            placements.move(index, object);
            const bool is_a_move = pose != puzzle.start().poses[piece];
            if (is_a_move && placements.fault_of(index)) continue;
            all.push_back({pose, static_cast<std::uint32_t>(sort), is_a_move});
            posed.objects.add(object);
        }
        object.player.tray = true;
        placements.move(index, object);
        sorts.back().end = static_cast<Id>(all.size());
        if (all.size() > most_candidates) return std::nullopt;
    }
    return Candidates(std::move(sorts), std::move(all), posed);
}

const std::vector<Candidates::Id>& Candidates::clashes_of(Id id) {
    std::optional<std::vector<Id>>& known = clashes_[id];
    if (known) return *known;
    const Object& object = scene_.objects()[id];
    const Outline outline = outline_of(object);
    std::vector<Id> near;
    scene_.visit_near(bounds_of(outline), [&](const Surface& surface) {
        const Candidate& other = all_[surface.object];
        if (surface.object != id && (other.sort != all_[id].sort || has_twins(id)) &&
            (other.is_a_move || all_[id].is_a_move))
            near.push_back(surface.object);
    });
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    Outline other_outline;
    // If only one of the two is in the other's way, the order of the moves gets round it.
    std::erase_if(near, [&](Id other_id) {
        const Object& other = scene_.objects()[other_id];
        trace_outline(other, other_outline);
        return clash_between(object, outline, other, other_outline) == Clash::none ||
               clash_between(other, other_outline, object, outline) == Clash::none;
    });
    clashes_listed_ += near.size();
    return known.emplace(near.begin(), near.end());
}

RayGraph::RayGraph(const Puzzle& puzzle, const Candidates& candidates, const Goals& goals)
    : puzzle_(puzzle),
      candidates_(candidates),
      goals_(goals),
      actors_(pieces_and_gates(puzzle)),
      stage_(puzzle.level(), actors_) {
    for (const Object& object : puzzle.level().objects) {
        if (object.is<Light>() && !object.player.any()) add_rays_of(object, first_rays_);
    }
    for (const Candidates::Sort& sort : candidates.sorts()) {
        if (!puzzle.authored(sort.pieces.front()).is<Light>()) continue;
        Node poses;
        for (Candidates::Id id = sort.first; id < sort.end; ++id) {
            Outcome& shining = outcomes_.emplace_back();
            add_rays_of(candidates.scene().objects()[id], shining.onward);
            poses.stops.push_back({{{id, &shining}}, 1});
        }
        poses.stops.push_back({.empty = &outcomes_.emplace_back()});
        first_rays_.push_back(static_cast<RayId>(rays_.size()));
        rays_.push_back(std::move(poses));
    }
}

bool RayGraph::is_full() const {
    constexpr std::size_t most_bytes = 200'000'000;
    constexpr std::size_t bytes_of_a_ray = 320;
    constexpr std::size_t bytes_of_a_cast = 160;
    constexpr std::size_t bytes_of_a_member = 96;
    return rays_.size() * bytes_of_a_ray + casts_ * bytes_of_a_cast + members_ * bytes_of_a_member +
               candidates_.clashes_listed() * sizeof(Candidates::Id) >
           most_bytes;
}

RayGraph::RayId RayGraph::id_of(const Branch& branch, std::size_t gate_state) {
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
    const auto [entry, is_new] = ids_.try_emplace(key, static_cast<RayId>(rays_.size()));
    if (is_new) rays_.push_back({branch, gate_state});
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
            rays.push_back(id_of(branch, state));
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
    ++casts_;
    const Vec2 end = cast_leg(staged({}, node.gate_state), ray, node.branch.color).leg.to;
    const double length = distance(ray.origin, end);
    const double reach = length + stop_length;
    std::vector<std::pair<double, Candidates::Id>> hits;
    candidates_.scene().walk(ray, reach, [&](const Surface& surface) {
        const Approach result = approach(ray, surface);
        if (result.verdict == Verdict::hit && result.distance <= reach)
            hits.emplace_back(result.distance, surface.object);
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
        candidates_.scene().visit_near(Bounds{stop.point, stop.point}.grown(2 * stop_length),
                                       [&](const Surface& surface) {
                                           if (distance(surface.segment, stop.point) <= 2 * stop_length)
                                               add(surface.object);
                                       });
        members_ += 1 + stop.members.size();
        if (is_last) return;
    }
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
    ++casts_;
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
    const auto receive = [&](ObjectIndex goal) {
        const std::size_t slot = node.gate_state * goals_.all().size() + goals_.number_of(goal);
        outcome.receipts.push_back({static_cast<std::uint32_t>(slot), branch.color});
    };
    visit_checkpoints_on(scene, leg, receive);
    if (leg.event == Event::absorb && leg.object &&
        scene.objects()[*leg.object].facts().goal != GoalRole::none)
        receive(*leg.object);
    if (!leg.onward) return outcome;
    if (leg.event == Event::reflect) {
        outcome.onward.push_back(id_of({{leg.to, *leg.onward}, branch.color, branch.media}, node.gate_state));
        return outcome;
    }
    scatter(scene, leg, found.touching == 1 ? found.surface : nullptr, branch.media, scattering_);
    for (const Branch& next : scattering_.branches()) outcome.onward.push_back(id_of(next, node.gate_state));
    return outcome;
}

Board::Board(const Puzzle& of, Candidates places)
    : puzzle(of),
      goals(of.level()),
      candidates(std::move(places)),
      graph(of, candidates, goals),
      most_rays(legs_always_traced(of.level()) / most_legs_of_a_ray),
      harm_is_final(std::ranges::none_of(of.level().objects, can_divide_light)) {}

}  // namespace moonbeam
