#include "core/solve/prove/boards/board.hpp"

#include <set>

#include "core/game/placements.hpp"
#include "core/geometry/angle.hpp"
#include "core/light/rules.hpp"
#include "core/light/tracer.hpp"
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

bool is_recolouring(const Object& object) {
    return object.is<Filter>() && object.as<Filter>()->recolor;
}

// Beams of several colours can leave a filter as one ray, which the game then follows for each of them.
std::size_t most_legs_of_a_ray(const Level& level) {
    constexpr std::size_t colours_with_one_primary = 4;
    constexpr std::size_t all_colours = 7;
    return std::ranges::any_of(level.objects, is_recolouring) ? all_colours : colours_with_one_primary;
}

bool has_several_beams(const Object& object) {
    return object.is<Light>() && object.as<Light>()->beams > 1;
}

std::size_t most_beams_of_a_light(const Level& level) {
    std::int64_t most = 1;
    for (const Object& object : level.objects) {
        if (const auto* light = object.as<Light>()) most = std::max(most, light->beams);
    }
    return static_cast<std::size_t>(most);
}

bool parts_colours(const Object& object) {
    return object.is<Glass>() && object.as<Glass>()->dispersion != 0;
}

bool can_divide_light(const Object& object) {
    return has_several_beams(object) || object.is<Splitter>() || object.is<Glass>();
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

Clashes::Clashes(const Candidates& candidates) : candidates_(candidates), known_(candidates.size()) {
    for (const Object& object : candidates.scene().objects())
        bounds_.push_back(bounds_of(object).grown(touch_distance));
}

const std::vector<Candidates::Id>& Clashes::of(Candidates::Id id) const {
    if (const std::vector<Candidates::Id>* known = known_[id]) return *known;
    const Scene& scene = candidates_.scene();
    const Object& object = scene.objects()[id];
    const Outline outline = outline_of(object);
    std::vector<Candidates::Id> near;
    scene.visit_near(bounds_of(outline), [&](const Surface& surface) {
        const Candidates::Candidate& other = candidates_[surface.object];
        if (surface.object != id && bounds_[id].overlaps(bounds_[surface.object]) &&
            (other.sort != candidates_[id].sort || candidates_.has_twins(id)) &&
            (other.is_a_move || candidates_[id].is_a_move))
            near.push_back(surface.object);
    });
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    const std::size_t pairs = near.size();
    Outline other_outline;
    // If only one of the two is in the other's way, the order of the moves gets round it.
    std::erase_if(near, [&](Candidates::Id other_id) {
        const Object& other = scene.objects()[other_id];
        trace_outline(other, other_outline);
        return clash_between(object, outline, other, other_outline) == Clash::none ||
               clash_between(other, other_outline, object, outline) == Clash::none;
    });
    // Of two threads that have both worked it out, only one counts.
    const std::scoped_lock lock(mutex_);
    if (known_[id] == nullptr) {
        known_[id] = &lists_.emplace_back(near.begin(), near.end());
        tested_ += pairs;
    }
    return *known_[id];
}

Board::Board(const Puzzle& of, Candidates places)
    : puzzle(of),
      goals(of.level()),
      candidates(std::move(places)),
      clashes(candidates),
      most_legs(legs_always_traced(of.level())),
      legs_of_a_ray(most_legs_of_a_ray(of.level())),
      widest_fan(most_beams_of_a_light(of.level())),
      may_circle(std::ranges::any_of(of.level().objects, is_recolouring) &&
                 (widest_fan > 1 || std::ranges::any_of(of.level().objects, parts_colours))),
      has_single_beams(std::ranges::none_of(of.level().objects, can_divide_light)),
      harm_is_final(has_single_beams) {}

}  // namespace moonbeam
