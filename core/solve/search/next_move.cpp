#include "core/solve/search/next_move.hpp"

#include "core/game/freedom.hpp"
#include "core/light/aiming.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Looking past more would cost more than the tries that it saves.
constexpr std::size_t most_walls = 100;

Vec2 image_in(const Ray& mirror, Vec2 point) {
    return mirror.at(dot(point - mirror.origin, mirror.direction)) * 2 - point;
}

Vec2 point_on_outline(const Outline& outline, Dice& dice) {
    if (outline.edge_count() == 0) return outline.points.front();
    const Segment edge = outline.edge(dice.below(outline.edge_count()));
    return lerp(edge.a, edge.b, dice.between(0, 1));
}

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

Landmarks::Landmarks(const Puzzle& puzzle) : puzzle_(puzzle) {
    for (ObjectIndex i = 0; i < puzzle.level().objects.size(); ++i) {
        stop_if_asked();
        const Object& object = puzzle.level().objects[i];
        const Outline& outline = outlines_.emplace_back(outline_of(object));
        const bool reflects = object.facts().reflects();
        if (object.facts().wants_light()) {
            goals_.push_back(i);
        } else if (object.player.any()) {
            if (can_be_aimed(object)) mirrors_.push_back(i);
        } else if (object.facts().steers_light()) {
            optics_.push_back(i);
            for (std::size_t edge = 0; reflects && !outline.arc && edge < outline.edge_count(); ++edge)
                fixed_faces_.push_back(outline.edge(edge));
        } else if (object.is_solid()) {
            corners_.insert(corners_.end(), outline.points.begin(), outline.points.end());
            corners_.insert(corners_.end(), outline.holes.corners.begin(), outline.holes.corners.end());
            for (std::size_t edge = 0; edge < outline.edge_count() && object.is<Wall>() &&
                                       !object.motion.any() && walls_.size() < most_walls;
                 ++edge)
                walls_.push_back(outline.edge(edge));
        }
    }
}

bool Landmarks::is_in_sight(const Segment& view) const {
    const auto parts = [](const Segment& line, const Segment& ends) {
        return cross(line.b - line.a, ends.a - line.a) * cross(line.b - line.a, ends.b - line.a) < 0;
    };
    return std::ranges::none_of(walls_,
                                [&](const Segment& wall) { return parts(view, wall) && parts(wall, view); });
}

Vec2 Landmarks::place_of(ObjectIndex object, const Arrangement& arrangement) const {
    const Object& authored = puzzle_.level().objects[object];
    const std::optional<std::size_t> piece = puzzle_.piece_of(object);
    const Vec2 place = piece ? arrangement.poses[*piece].position : authored.position;
    return authored.motion.any()
               ? place +
                     offset_after(authored.motion, static_cast<double>(arrangement.moment) / ticks_per_second)
               : place;
}

Vec2 Landmarks::point_on(ObjectIndex object, const Arrangement& arrangement, Dice& dice) const {
    const Vec2 border = point_on_outline(outlines_[object], dice);
    const Vec2 point = outlines_[object].closed && dice.chance(0.5)
                           ? lerp(border, bounds_of(outlines_[object]).centre(), dice.between(0, 1))
                           : border;
    return point + place_of(object, arrangement) - puzzle_.level().objects[object].position;
}

Vec2 Landmarks::real_point(const Arrangement& arrangement, std::size_t aimer, Dice& dice) const {
    const double roll = dice.between(0, 1);
    if (roll < 0.35 && !goals_.empty()) return point_on(dice.pick(goals_), arrangement, dice);
    if (const std::size_t piece = dice.below(puzzle_.pieces().size()); roll < 0.8 && piece != aimer) {
        const Object& object = puzzle_.authored(piece);
        const Vec2 aside = dice.offset(puzzle_.pieces()[piece].reach);
        if (!object.player.rail.empty()) return point_on_outline(puzzle_.pieces()[piece].rail, dice) + aside;
        if (!object.player.can_move()) return place_of(puzzle_.pieces()[piece].object, arrangement) + aside;
    }
    if (!optics_.empty() && dice.chance(0.4)) return point_on(dice.pick(optics_), arrangement, dice);
    if (corners_.empty() || dice.chance(0.4)) return dice.within(puzzle_.level().bounds());
    const Vec2 corner = dice.pick(corners_);
    return corner + dice.offset(length(puzzle_.level().size) / 60);
}

Vec2 Landmarks::pick(const Arrangement& arrangement, std::size_t aimer, Dice& dice) const {
    Vec2 point = real_point(arrangement, aimer, dice);
    while (!(fixed_faces_.empty() && mirrors_.empty()) && dice.chance(0.25)) {
        if (mirrors_.empty() || (!fixed_faces_.empty() && dice.chance(0.6))) {
            const Segment& face = dice.pick(fixed_faces_);
            point = image_in({face.a, normalized(face.b - face.a)}, point);
        } else if (const std::size_t piece = puzzle_.piece_of(dice.pick(mirrors_)).value_or(aimer);
                   piece != aimer && arrangement.poses[piece].on_board) {
            point = image_in(
                {arrangement.poses[piece].position, direction_of(arrangement.poses[piece].angle)}, point);
        }
    }
    return point;
}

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
