#include "core/solve/search/landmarks.hpp"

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

}  // namespace moonbeam
