#include "core/solve/search/next_move.hpp"

#include "core/game/freedom.hpp"
#include "core/light/aiming.hpp"

namespace moonbeam {
namespace {

Segment path_of(const BeamStretch& stretch, std::size_t piece) {
    // Without the piece, the light would have gone further.
    return {stretch.ray.origin,
            stretch.ray.at(stretch.piece == piece ? 2 * stretch.length + 200 : stretch.length)};
}

bool can_reach(const Puzzle& puzzle, std::size_t piece, const BeamStretch& stretch) {
    const Object& object = puzzle.authored(piece);
    if (object.is<Light>()) return false;
    if (stretch.piece == piece) return true;
    const Segment path = path_of(stretch, piece);
    const double reach = puzzle.pieces()[piece].reach;
    if (object.player.rail.empty())
        return object.player.can_move() || object.motion.any() || distance(path, object.position) <= reach;
    const Outline& rail = puzzle.pieces()[piece].rail;
    for (std::size_t i = 0; i < rail.edge_count(); ++i) {
        const Segment edge = rail.edge(i);
        if (intersect(edge, path).point ||
            std::min({distance(path, edge.a), distance(path, edge.b), distance(edge, path.a),
                      distance(edge, path.b)}) <= reach)
            return true;
    }
    return false;
}

class PieceMover {
public:
    PieceMover(const Puzzle& puzzle, std::size_t piece, Pose& pose, Dice& dice)
        : puzzle_(puzzle),
          piece_(piece),
          object_(puzzle.authored(piece)),
          reach_(puzzle.pieces()[piece].reach),
          pose_(pose),
          dice_(dice) {}

    void scatter() {
        pose_.on_board = true;
        for (const Freedom& freedom : puzzle_.freedoms_of(piece_))
            pose_ = puzzle_.with_value(freedom, pose_, dice_.between(freedom.span.from, freedom.span.to));
    }

    // By anything from a thousandth of its span to a tenth.
    void nudge() {
        if (!pose_.on_board) return scatter();
        const Freedom freedom = dice_.pick(puzzle_.freedoms_of(piece_));
        const double most = std::max(
            freedom.step, (freedom.span.to - freedom.span.from) / static_cast<double>(8U << dice_.below(8)));
        pose_ =
            puzzle_.with_value(freedom, pose_, puzzle_.value_of(freedom, pose_) + dice_.between(-most, most));
    }

    void aim_light(Vec2 target) {
        if (!pose_.on_board ||
            (object_.player.can_move() && (!object_.player.can_turn() || dice_.chance(0.5))))
            scatter();
        turn_to(heading_of(target - pose_.position));
        const Vec2 behind =
            target + direction_of(pose_.angle) * dot(pose_.position - target, direction_of(pose_.angle));
        if (!object_.player.can_turn()) move_to(behind);
    }

    void put_on(const BeamStretch& stretch, Vec2 target, const Landmarks& landmarks) {
        const bool aims_freely =
            can_be_aimed(object_) && object_.player.can_turn() && object_.player.step == 0;
        if (!aims_freely) turn_to(dice_.between(0, 360));
        if (object_.player.can_move()) {
            const std::optional<Vec2> hit = can_be_aimed(object_) && !aims_freely && dice_.chance(0.6)
                                                ? hit_that_sends_to(stretch, target)
                                                : std::nullopt;
            if (aims_freely && object_.player.rail.empty() && object_.player.grid == 0) {
                move_to(place_with_a_view(stretch, target, landmarks));
            } else if (object_.player.rail.empty()) {
                place_freely(stretch, hit);
            } else {
                place_on_rail(stretch, hit);
            }
        }
        if (!can_be_aimed(object_) || (!aims_freely && object_.player.can_move())) return;
        const auto* mirror = std::get_if<Mirror>(&object_.kind);
        const bool two_sided = mirror == nullptr || mirror->two_sided;
        const double aimed = aimed_mirror_angle(pose_.position, 2 * reach_, stretch.ray, target);
        turn_to(two_sided && dice_.chance(0.5) ? aimed + 180 : aimed);
    }

private:
    void turn_to(double angle) { pose_.angle = nearest_legal_angle(object_, wrap_degrees(angle)); }
    void move_to(Vec2 place) {
        pose_ = {nearest_legal_position(object_, puzzle_.pieces()[piece_].rail, place), pose_.angle, true};
    }

    // A mirror that cannot be aimed sends the light off in a known direction, so follow that back from the
    // target.
    std::optional<Vec2> hit_that_sends_to(const BeamStretch& stretch, Vec2 target) const {
        const Vec2 onward = direction_of(2 * wrap_degrees(pose_.angle) - heading_of(stretch.ray.direction));
        const double slant = cross(stretch.ray.direction, onward);
        const double along = slant != 0 ? cross(target - stretch.ray.origin, onward) / slant : -1;
        if (along <= 0 || along > length(path_of(stretch, piece_)) ||
            dot(target - stretch.ray.at(along), onward) < 0)
            return std::nullopt;
        return stretch.ray.at(along);
    }

    Vec2 place_with_a_view(const BeamStretch& stretch, Vec2 target, const Landmarks& landmarks) {
        constexpr int most_looks = 12;
        const Segment path = path_of(stretch, piece_);
        Vec2 place;
        for (int looks = 0; looks < most_looks && (looks == 0 || !landmarks.is_in_sight({place, target}));
             ++looks)
            place = lerp(path.a, path.b, dice_.between(0, 1));
        return dice_.chance(0.7) ? place : place + dice_.offset(reach_);
    }

    void place_freely(const BeamStretch& stretch, std::optional<Vec2> hit) {
        const Segment path = path_of(stretch, piece_);
        const Vec2 on_beam = hit ? *hit : lerp(path.a, path.b, dice_.between(0, 1));
        if (dice_.chance(0.5)) return move_to(on_beam);
        move_to(on_beam +
                (hit ? direction_of(pose_.angle) * dice_.between(-reach_, reach_) : dice_.offset(reach_)));
    }

    void place_on_rail(const BeamStretch& stretch, std::optional<Vec2> hit) {
        const Outline& rail = puzzle_.pieces()[piece_].rail;
        const Vec2 half = direction_of(pose_.angle) * reach_;
        for (std::size_t i = 0; hit && i < rail.edge_count(); ++i) {
            if (const auto point = intersect(rail.edge(i), {*hit - half, *hit + half}).point)
                return move_to(*point);
        }
        const Segment path = path_of(stretch, piece_);
        Vec2 place;
        for (int tries = 0; tries < 30 && (tries == 0 || distance(path, place) > reach_); ++tries) {
            const Segment edge = rail.edge(dice_.below(rail.edge_count()));
            place = lerp(edge.a, edge.b, dice_.between(0, 1));
        }
        move_to(place);
    }

    const Puzzle& puzzle_;
    std::size_t piece_;
    const Object& object_;
    double reach_;
    Pose& pose_;
    Dice& dice_;
};

// Prefers the light's loose ends, and pieces that the light has not needed on its way there.
std::optional<std::pair<std::size_t, const BeamStretch*>> pick_piece_and_stretch(
    const Puzzle& puzzle, std::span<const BeamStretch> stretches, Dice& dice) {
    const bool loose_end = dice.chance(0.75);
    const bool spare = dice.chance(0.9);
    for (int tries = 0; tries < 40 && !stretches.empty(); ++tries) {
        const std::size_t stretch = dice.below(stretches.size());
        const std::size_t piece = stretches[stretch].piece && dice.chance(0.3)
                                      ? stretches[stretch].piece.value_or(0)
                                      : dice.below(puzzle.pieces().size());
        if ((loose_end && !stretches[stretch].open) ||
            (spare && std::ranges::count(stretches.first(stretch), piece, &BeamStretch::piece) > 0))
            continue;
        if (can_reach(puzzle, piece, stretches[stretch])) return std::pair(piece, &stretches[stretch]);
    }
    return std::nullopt;
}

}  // namespace

void list_stretches(const Puzzle& puzzle, const Trace& trace, std::vector<BeamStretch>& stretches) {
    constexpr std::size_t most_stretches = 48;
    stretches.clear();
    for (const Beam& beam : trace.beams) {
        const std::span<const Leg> legs =
            trace.legs_of(beam).first(std::min(beam.leg_count, most_stretches - stretches.size()));
        for (const Leg& leg : legs) {
            BeamStretch& stretch = stretches.emplace_back();
            stretch.ray = {leg.from, leg.direction};
            stretch.length = distance(leg.from, leg.to);
            stretch.piece = puzzle.piece_of(leg.object);
        }
        for (std::size_t back = 1; back <= legs.size(); ++back) {
            BeamStretch& stretch = stretches[stretches.size() - back];
            stretch.open = true;
            if (stretch.piece && back > 1) break;
        }
    }
}

std::size_t change_a_piece(const Puzzle& puzzle, const Landmarks& landmarks,
                           std::span<const BeamStretch> stretches, Arrangement& arrangement, Dice& dice) {
    // One roll picks the change: each takes the rolls from the bound before it up to its own.
    constexpr double nudge_below = 0.15;
    constexpr double put_back_below = 0.18;
    constexpr double scatter_below = 0.26;
    const double roll = dice.between(0, 1);
    std::size_t piece = dice.below(puzzle.pieces().size());
    const auto mover = [&] { return PieceMover(puzzle, piece, arrangement.poses[piece], dice); };
    if (roll < nudge_below) {
        mover().nudge();
    } else if (roll < put_back_below) {
        arrangement.poses[piece] = puzzle.start().poses[piece];
    } else if (puzzle.authored(piece).is<Light>()) {
        mover().aim_light(landmarks.pick(arrangement, piece, dice));
    } else if (const auto picked =
                   roll < scatter_below ? std::nullopt : pick_piece_and_stretch(puzzle, stretches, dice)) {
        piece = picked->first;
        mover().put_on(*picked->second, landmarks.pick(arrangement, piece, dice), landmarks);
    } else {
        // What is in the light's way is the likeliest to need moving out of it.
        if (!stretches.empty()) piece = dice.pick(stretches).piece.value_or(piece);
        mover().scatter();
    }
    return piece;
}

}  // namespace moonbeam
