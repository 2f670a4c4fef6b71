#include <fmt/core.h>

#include "core/collision/outlines/overlap.hpp"
#include "core/design/measures.hpp"
#include "core/design/repair/remedies.hpp"
#include "core/game/freedom.hpp"
#include "core/light/aiming.hpp"

namespace moonbeam {
namespace {

Outline ring_about(const Object& piece, double reach) {
    constexpr double ring_in_reaches = 1.2;
    return circle_outline(piece.position, ring_in_reaches * reach);
}

// Where a piece stands that the light does not use makes no difference to a cheat.
bool is_used_by(const CheatStep& cheat, ObjectIndex index, bool is_light) {
    return is_light || std::ranges::count(cheat.legs, index, &Leg::object) > 0;
}

// A piece that happens to start where it is of use saves the player a move.
void add_other_starts(const RepairContext& context, std::size_t piece, std::vector<Remedy>& remedies) {
    const Object& object = context.puzzle.authored(piece);
    const ObjectIndex index = context.puzzle.pieces()[piece].object;
    const Pose start = context.puzzle.start().poses[piece];
    const Pose meant = footprint_of(context.puzzle, context.intended).poses[piece];
    const Freedom& freedom = context.puzzle.freedoms_of(piece).back();
    if (start == meant || (freedom.way != Freedom::Way::rail && freedom.way != Freedom::Way::angle)) return;
    for (const double share : {0.0, 0.2, 0.4, 0.6, 0.8, 1.0}) {
        const Pose wanted =
            context.puzzle.with_value(freedom, start, std::lerp(freedom.span.from, freedom.span.to, share));
        Object moved = object;
        moved.angle = nearest_legal_angle(object, std::round(wanted.angle));
        moved.position = tidy(nearest_legal_position(object, wanted.position));
        for (Vec2& point : moved.player.rail) point = tidy(point + object.position - moved.position);
        if (moved == object) continue;
        const auto uses_it_at = [piece, index, is_light = object.is<Light>()](Pose pose) {
            return [=](const CheatStep& cheat) {
                return cheat.arrangement.poses[piece] == pose && is_used_by(cheat, index, is_light);
            };
        };
        const auto put_there = [moved](Object& each) {
            each.position = moved.position;
            each.angle = moved.angle;
            each.player.rail = moved.player.rail;
        };
        remedies.push_back(
            {{Alteration::Sort::restart, object.id, fmt::format("Let {} start in another pose", object.id),
              ring_about(moved, context.puzzle.pieces()[piece].reach)},
             uses_it_at(start),
             changing(index, put_there),
             false,
             uses_it_at({moved.position, moved.angle})});
    }
}

// The shortest turn, clockwise, that takes in every angle that the stored solution gives the piece.
Interval stored_sweep(const Level& level, const Object& piece) {
    std::vector<double> angles;
    for (const Pose& pose : stored_poses(level, piece)) angles.push_back(wrap_degrees(pose.angle));
    if (angles.empty()) return {piece.angle, piece.angle};
    std::ranges::sort(angles);
    Interval sweep{angles.front(), angles.back()};
    for (std::size_t i = 1; i < angles.size(); ++i) {
        if (angles[i - 1] + 360 - angles[i] < sweep.to - sweep.from) sweep = {angles[i], angles[i - 1] + 360};
    }
    return sweep;
}

void add_ranges(const RepairContext& context, std::size_t piece, std::vector<Remedy>& remedies) {
    // A narrower range would give the answer away.
    constexpr double least_sweep = 70;
    // A range costs 1 less for this many degrees that it leaves.
    constexpr double degrees_per_cost = 280;
    constexpr double round_degrees = 5;
    constexpr std::array margins{10.0, 20.0, 35.0, 50.0, 70.0, 100.0, 140.0};
    const Object& object = context.puzzle.authored(piece);
    const ObjectIndex index = context.puzzle.pieces()[piece].object;
    const Interval meant = stored_sweep(context.level, object);
    const double first = round_degrees * std::round(meant.from / round_degrees);
    const double last = round_degrees * std::round(meant.to / round_degrees);
    for (const double before : margins) {
        for (const double after : margins) {
            const Vec2 range{wrap_degrees(first - before), wrap_degrees(last + after)};
            const double sweep = before + (last - first) + after;
            const bool is_narrower =
                !object.player.range ||
                wrap_degrees(range.x - object.player.range->x) + sweep < sweep_of(*object.player.range);
            if (sweep >= 360 || sweep < std::max(least_sweep, 2 * object.player.step) || !is_narrower)
                continue;
            Object limited = object;
            limited.player.range = range;
            if (wrap_degrees(object.angle - range.x) > sweep)
                limited.angle = nearest_legal_angle(limited, before > after ? range.x : range.y);
            if (limited.angle != object.angle && same_angle(limited.angle, meant.from)) continue;
            remedies.push_back(
                {Alteration{Alteration::Sort::limit_range, object.id,
                            fmt::format("Let {} turn only from {}° to {}°", object.id, range.x, range.y),
                            ring_about(object, context.puzzle.pieces()[piece].reach)}
                     .dearer_by(-sweep / degrees_per_cost),
                 [piece, index, range, is_light = object.is<Light>()](const CheatStep& cheat) {
                     const Pose& pose = cheat.arrangement.poses[piece];
                     return is_used_by(cheat, index, is_light) &&
                            wrap_degrees(pose.angle - range.x) > sweep_of(range);
                 },
                 changing(index, [range, angle = limited.angle](Object& turned) {
                     turned.player.range = range;
                     turned.angle = angle;
                 })});
        }
    }
}

void add_shorter(const RepairContext& context, ObjectIndex index, std::vector<Remedy>& remedies) {
    constexpr double least_length = 28;
    constexpr double cost_of_a_whole_length = 1.5;
    const double scale = scale_of(context.level);
    const Object& mirror = context.level.objects[index];
    const double whole = std::get<SegmentShape>(mirror.shape).length;
    const std::optional<std::size_t> piece = context.puzzle.piece_of(index);
    for (const double share : {0.85, 0.7, 0.55}) {
        const double shorter = neat(share * whole, scale);
        if (shorter < least_length * scale) return;
        const auto misses = [=, fixed = mirror.position](const CheatStep& cheat) {
            const Vec2 centre = piece ? cheat.arrangement.poses[*piece].position : fixed;
            return std::ranges::any_of(cheat.legs, [&](const Leg& leg) {
                return leg.object == index && distance(leg.to, centre) > shorter / 2;
            });
        };
        remedies.push_back(
            {Alteration{Alteration::Sort::shorten, mirror.id,
                        fmt::format("Shorten {} to {}", mirror.id, shorter), ring_about(mirror, whole / 2)}
                 .dearer_by(cost_of_a_whole_length * (1 - share)),
             misses, changing(index, [shorter](Object& cut) { cut.shape = SegmentShape{shorter}; })});
    }
}

// How many walls the outline rests on. Nothing if it runs into any solid.
std::optional<std::size_t> supports_of(const Level& level, ObjectIndex index, const Outline& outline) {
    std::size_t supports = 0;
    const Bounds near = bounds_of(outline).grown(touch_distance);
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Object& other = level.objects[i];
        if (i == index || !other.is_solid() || !other.on_board() || !near.overlaps(bounds_of(other)))
            continue;
        const Outline solid = outline_of(other);
        if (intrudes(outline, solid) || intrudes(solid, outline)) return std::nullopt;
        supports += static_cast<std::size_t>(std::ranges::count_if(
            outline.points, [&](Vec2 corner) { return distance(solid, corner) <= touch_distance; }));
    }
    return supports;
}

void add_house_moves(const RepairContext& context, ObjectIndex index, std::vector<Remedy>& remedies) {
    constexpr double distance_per_cost = 80;
    const double scale = scale_of(context.level);
    const Object& house = context.level.objects[index];
    const std::optional<std::size_t> supports = supports_of(context.level, index, outline_of(house));
    const bool stands = stands_on_something(context.level, house);
    for (int way = 0; supports && way < 8; ++way) {
        for (const double far : {12.0, 24.0, 40.0}) {
            Object moved = house;
            moved.position = tidy(house.position + neat(direction_of(45.0 * way) * (far * scale), scale));
            const Outline outline = outline_of(moved);
            if (!context.level.bounds().contains(bounds_of(outline)) ||
                supports_of(context.level, index, outline) != supports ||
                (stands && !stands_on_something(context.level, moved)))
                break;
            const auto misses = [index, outline, on = length(context.level.size)](const CheatStep& cheat) {
                return std::ranges::any_of(cheat.legs, [&](const Leg& leg) {
                    return leg.object == index &&
                           !crosses(outline, {leg.from, leg.from + leg.direction * on});
                });
            };
            remedies.push_back(
                {Alteration{Alteration::Sort::move_house, house.id,
                            fmt::format("Move {} by {}", house.id, neat(far * scale, scale)), outline}
                     .dearer_by(far / distance_per_cost),
                 misses, changing(index, [to = moved.position](Object& home) { home.position = to; }), true});
        }
    }
}

}  // namespace

std::vector<Remedy> piece_remedies(const RepairContext& context) {
    constexpr std::size_t most_remedies = 2000;
    std::vector<Remedy> remedies;
    for (ObjectIndex i = 0; i < context.level.objects.size() && remedies.size() < most_remedies; ++i) {
        const Object& object = context.level.objects[i];
        if (!may_be_altered(object, context.layers) || object.motion.any() || context.level.cell > 0)
            continue;
        // Alike pieces in the tray must stay alike.
        if (object.player.tray) continue;
        if (object.player.can_turn()) add_ranges(context, *context.puzzle.piece_of(i), remedies);
        if (object.is_piece()) add_other_starts(context, *context.puzzle.piece_of(i), remedies);
        if (can_be_aimed(object)) add_shorter(context, i, remedies);
        if (object.is<House>() && !object.is_piece()) add_house_moves(context, i, remedies);
    }
    return remedies;
}

std::optional<Remedy> zone_against(const RepairContext& context, const CheatStep& cheat, Dice& dice) {
    constexpr double usual_step = 20;
    // From its centre to each side. Near sides are the likelier.
    constexpr Interval reaches{20, 400};
    constexpr double cost_of_the_whole_level = 4;
    if (cheat.moved_edges.empty()) return std::nullopt;
    const double scale = scale_of(context.level);
    const double step = context.level.cell > 0 ? context.level.cell : neat(usual_step * scale, scale);
    const Segment& edge = dice.pick(cheat.moved_edges);
    const Vec2 centre = cell_of(lerp(edge.a, edge.b, 0.5), step) * step;
    const auto side = [&] { return step * (0.5 + std::floor(dice.mostly_low(reaches) * scale / step)); };
    const Bounds area = Bounds{centre - Vec2{side(), side()}, centre + Vec2{side(), side()}}.clipped_to(
        context.level.bounds());
    for (std::size_t i = 0; i < context.puzzle.pieces().size(); ++i) {
        std::vector<Pose> poses = stored_poses(context.level, context.puzzle.authored(i));
        poses.push_back(context.puzzle.start().poses[i]);
        for (const Pose& pose : poses) {
            if (pose.on_board &&
                distance(area.nearest_to(pose.position), pose.position) < context.puzzle.pieces()[i].reach)
                return std::nullopt;
        }
    }
    const double share = area.size().x * area.size().y / (context.level.size.x * context.level.size.y);
    return Remedy{
        Alteration{Alteration::Sort::add_zone, {}, "Add a no-build zone", box_outline(area)}.dearer_by(
            cost_of_the_whole_level * share),
        [inner = area.grown(-scale)](const CheatStep& other) {
            return std::ranges::any_of(other.moved_edges,
                                       [&](const Segment& each) { return clip(each, inner).has_value(); });
        },
        [area](Level& level) {
            level.objects.add({IdMaker(level.objects).make("zone"), Zone{}, BoxShape{tidy(area.size())},
                               tidy(area.centre())});
        },
        true};
}

}  // namespace moonbeam
