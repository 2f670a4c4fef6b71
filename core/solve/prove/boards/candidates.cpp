#include "core/solve/prove/boards/candidates.hpp"

#include <set>

#include "core/game/placements.hpp"
#include "core/geometry/angle.hpp"
#include "core/light/rules.hpp"
#include "core/solve/puzzle/poses.hpp"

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

}  // namespace moonbeam
