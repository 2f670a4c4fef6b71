#include "core/game/freedom.hpp"

#include <fmt/core.h>

#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

constexpr double same_angle_degrees = 1e-6;

bool is_in_range(const std::optional<Vec2>& range, double angle) {
    return !range || wrap_degrees(angle - range->x) <= sweep_of(*range) + same_angle_degrees ||
           same_angle(range->x, angle);
}

// A piece takes steps either way from its own angle, up to the one nearest to half a turn.
double most_steps(const PlayerRights& rights) {
    return std::round(180 / rights.step);
}

double angle_after(const Object& authored, double steps) {
    return wrap_degrees(tidy(wrap_degrees(authored.angle) + steps * authored.player.step));
}

// How many steps lead to the first stop at or past `angle`, going clockwise for a `way` of 1 and back for -1.
// The last steps of both ways may reach past each other, so the stop can be a whole turn away by count.
double steps_to_stop(const Object& authored, double angle, double way) {
    const double step = authored.player.step;
    const double most = most_steps(authored.player);
    const double turn = way * turn_between(authored.angle, angle);
    double best = 0;
    double least_gap = infinity;
    for (const double wanted : {turn, turn - 360, turn + 360}) {
        const double steps = std::max(-most, std::ceil(wanted / step));
        const double gap = steps * step - wanted;
        if (steps > most || gap >= least_gap) continue;
        best = steps;
        least_gap = gap;
    }
    return way * best;
}

// The stops on either side of `angle`, the nearer one first.
std::array<double, 2> stops_round(const Object& authored, double angle) {
    const double before = angle_after(authored, steps_to_stop(authored, angle, -1));
    const double after = angle_after(authored, steps_to_stop(authored, angle, 1));
    if (std::abs(turn_between(angle, before)) <= std::abs(turn_between(angle, after))) return {before, after};
    return {after, before};
}

// Steps finer than the difference between equal angles leave out no angle.
bool turns_in_steps(const PlayerRights& rights) {
    return rights.step > same_angle_degrees;
}

// A grid on a rail counts from the rail's first point.
Vec2 nearest_on_rail(const Outline& rail, double grid, Vec2 wanted) {
    const Vec2 nearest = nearest_point(rail, wanted);
    if (grid == 0) return nearest;
    const double travelled = distance_along(rail, nearest).value_or(0);
    const double stop = travelled - std::remainder(travelled, grid);
    return point_along(rail.points, stop > perimeter_of(rail) + touch_distance ? stop - grid : stop);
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
    if (!turns_in_steps(rights)) return wanted;
    for (const double stop : stops_round(authored, wanted)) {
        if (is_in_range(rights.range, stop)) return stop;
    }
    return authored.angle;
}

double nudged_angle(const Object& authored, double present, double degrees) {
    // Nobody would see a key take a smaller step.
    constexpr double least_seen_step = 0.01;
    if (authored.player.step < least_seen_step)
        return nearest_legal_angle(authored, tidy(wrap_degrees(present + degrees)));
    const double way = degrees < 0 ? -1 : 1;
    const double just_past = present + way * 2 * same_angle_degrees;
    return nearest_legal_angle(authored, angle_after(authored, steps_to_stop(authored, just_past, way)));
}

std::optional<std::vector<double>> legal_angles(const Object& authored, std::size_t most) {
    const PlayerRights& rights = authored.player;
    std::vector<double> angles{authored.angle};
    if (!rights.can_turn()) return angles;
    if (!turns_in_steps(rights) || 2 * most_steps(rights) > static_cast<double>(most)) return std::nullopt;
    const int last = static_cast<int>(most_steps(rights));
    for (int steps = 1; steps <= last; ++steps) {
        for (const double angle : {angle_after(authored, steps), angle_after(authored, -steps)}) {
            // Only the last steps of the two ways can end on an angle that is already listed.
            const auto is_it = [&](double listed) { return same_angle(listed, angle); };
            const bool repeated = steps == last && std::ranges::any_of(angles, is_it);
            if (!repeated && is_in_range(rights.range, angle)) angles.push_back(angle);
        }
    }
    return angles;
}

Vec2 nearest_legal_position(const Object& authored, Vec2 wanted) {
    return nearest_legal_position(authored, rail_of(authored), wanted);
}

Vec2 nearest_legal_position(const Object& authored, const Outline& rail, Vec2 wanted) {
    const PlayerRights& rights = authored.player;
    if (!rights.can_move()) return authored.position;
    if (!rights.rail.empty()) return tidy(nearest_on_rail(rail, rights.grid, wanted));
    if (rights.grid == 0) return wanted;
    return tidy(wanted - Vec2{std::remainder(wanted.x, rights.grid), std::remainder(wanted.y, rights.grid)});
}

std::optional<std::string> angle_fault(const Object& authored, double angle) {
    const PlayerRights& rights = authored.player;
    if (same_angle(authored.angle, angle)) return std::nullopt;
    if (!rights.can_turn()) return "may not be turned";
    if (rights.range && !is_in_range(rights.range, angle))
        return fmt::format("turns only from {}° to {}°", rights.range->x, rights.range->y);
    if (!turns_in_steps(rights) || same_angle(stops_round(authored, angle).front(), angle))
        return std::nullopt;
    if (std::abs(std::remainder(angle - authored.angle, rights.step)) <= same_angle_degrees)
        return fmt::format("turns only in steps of {}°, up to half a turn either way", rights.step);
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

bool snap_to_rights(const Object& authored, Move& move) {
    bool has_snapped = false;
    if (move.position && position_fault(authored, *move.position)) {
        move.position = nearest_legal_position(authored, *move.position);
        has_snapped = true;
    }
    if (move.angle && angle_fault(authored, *move.angle)) {
        move.angle = nearest_legal_angle(authored, *move.angle);
        has_snapped = true;
    }
    return has_snapped;
}

}  // namespace moonbeam
