#include "core/game/freedom.hpp"

#include <fmt/core.h>

#include "core/geometry/angle.hpp"
#include "core/level/level.hpp"

namespace moonbeam {
namespace {

constexpr double same_angle_degrees = 1e-6;

bool is_in_range(const std::optional<Vec2>& range, double angle) {
    return !range || wrap_degrees(angle - range->x) <= sweep_of(*range) + same_angle_degrees ||
           same_angle(range->x, angle);
}

double nearest_step(const Object& authored, double wanted) {
    const double turn = turn_between(authored.angle, wanted);
    return wrap_degrees(
        tidy(wrap_degrees(authored.angle) + turn - std::remainder(turn, authored.player.step)));
}

// A grid on a rail counts from the rail's first point.
Vec2 nearest_on_rail(const Outline& rail, double grid, Vec2 wanted) {
    const Vec2 nearest = nearest_point(rail, wanted);
    if (grid == 0) return nearest;
    double total = 0;
    std::optional<double> travelled;
    for (std::size_t i = 0; i < rail.edge_count(); ++i) {
        if (!travelled && touches(rail.edge(i), nearest))
            travelled = total + distance(rail.points[i], nearest);
        total += length(rail.edge(i));
    }
    const double stop = travelled.value_or(0) - std::remainder(travelled.value_or(0), grid);
    return point_along(rail.points, stop > total + touch_distance ? stop - grid : stop);
}

}  // namespace

bool same_angle(double a, double b) {
    return std::abs(turn_between(a, b)) <= same_angle_degrees;
}

double sweep_of(Vec2 range) {
    return range.y - range.x >= 360 ? 360 : wrap_degrees(range.y - range.x);
}

Outline rail_of(const Object& authored) {
    Outline rail{authored.player.rail};
    if (rail.points.size() == 1) rail.points.insert(rail.points.begin(), Vec2{});
    for (Vec2& point : rail.points) point = point + authored.position;
    return rail;
}

double nearest_legal_angle(const Object& authored, double wanted) {
    const PlayerRights& rights = authored.player;
    if (!rights.can_turn()) return authored.angle;
    if (rights.range && !is_in_range(rights.range, wanted)) {
        const auto [from, to] = *rights.range;
        wanted = wrap_degrees(
            std::abs(turn_between(wanted, from)) <= std::abs(turn_between(wanted, to)) ? from : to);
    }
    if (rights.step == 0) return wanted;
    const double nearest = nearest_step(authored, wanted);
    const double other =
        nearest_step(authored, nearest + std::copysign(rights.step, turn_between(nearest, wanted)));
    return is_in_range(rights.range, nearest) ? nearest
           : is_in_range(rights.range, other) ? other
                                              : authored.angle;
}

Vec2 nearest_legal_position(const Object& authored, Vec2 wanted) {
    const PlayerRights& rights = authored.player;
    if (!rights.can_move()) return authored.position;
    if (!rights.rail.empty()) return tidy(nearest_on_rail(rail_of(authored), rights.grid, wanted));
    if (rights.grid == 0) return wanted;
    return tidy(wanted - Vec2{std::remainder(wanted.x, rights.grid), std::remainder(wanted.y, rights.grid)});
}

std::optional<std::string> angle_fault(const Object& authored, double angle) {
    const PlayerRights& rights = authored.player;
    if (same_angle(authored.angle, angle)) return std::nullopt;
    if (!rights.can_turn()) return "may not be turned";
    if (rights.range && !is_in_range(rights.range, angle))
        return fmt::format("turns only from {}° to {}°", rights.range->x, rights.range->y);
    // Whole turns count as written, which matters for a step that does not divide 360.
    if (rights.step == 0 || same_angle(nearest_step(authored, angle), angle) ||
        std::abs(std::remainder(angle - authored.angle, rights.step)) <= same_angle_degrees) {
        return std::nullopt;
    }
    return fmt::format("turns only in steps of {}°", rights.step);
}

std::optional<std::string> position_fault(const Object& authored, Vec2 position) {
    const PlayerRights& rights = authored.player;
    if ((authored.on_board() && touches(authored.position, position)) ||
        touches(nearest_legal_position(authored, position), position))
        return std::nullopt;
    if (!rights.can_move()) return "may not be moved";
    if (!rights.rail.empty())
        return rights.grid > 0 ? "moves only between the stops on its rail" : "moves only along its rail";
    return fmt::format("moves only on a grid of {}", rights.grid);
}

}  // namespace moonbeam
