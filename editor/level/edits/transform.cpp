#include "editor/level/edits/transform.hpp"

#include "core/geometry/angle.hpp"
#include "core/level/placement.hpp"
#include "core/level/prefabs.hpp"
#include "editor/level/edits/groups.hpp"

namespace moonbeam::editor {
namespace {

void shift_along(Object& object, Axis axis, double amount) {
    if (amount != 0) object.position.*axis = tidy(object.position.*axis + amount);
}

// 0 if there is none. A grid on a rail goes wherever the rail goes.
double coarsest_grid(const Level& level, const Indices& indices) {
    double grid = 0;
    for (const std::size_t index : indices) {
        const PlayerRights& rights = level.objects[index].player;
        if (rights.rail.empty()) grid = std::max(grid, rights.grid);
    }
    return grid;
}

// A tie goes to the even multiple, so that a second flip picks the same one.
double rounded_to_multiple(double value, double step) {
    return tidy(value - std::remainder(value, step));
}

// Does `change` about `pivot` to each copy that `indices` hold whole, and gives the other indices.
Indices carry_copies(Level& level, const Indices& indices, Vec2 pivot, Placement change) {
    if (level.objects.census().in_copies == 0) return indices;
    change.position = change.position + pivot;
    Stamps stamps(level.prefabs);
    Indices rest;
    for (auto next = indices.begin(); next != indices.end();) {
        const CopyRun run = run_at(level.objects, *next);
        const auto after = std::lower_bound(next, indices.end(), run.end);
        if (const CopyLink link = level.objects[*next].copy;
            link && std::cmp_equal(after - next, run.size())) {
            Copy moved = *link;
            moved.placement.position = moved.placement.position - pivot;
            moved.placement = placed(moved.placement, change);
            move_copy(level.objects, run, *stamps.of(link->prefab), moved);
        } else {
            rest.insert(rest.end(), next, after);
        }
        next = after;
    }
    return rest;
}

void turn_each(Level& level, const Indices& indices, Vec2 pivot, double degrees,
               void (*turn)(Object&, double)) {
    if (degrees == 0) return;
    edit_each(level, carry_copies(level, indices, pivot, {.angle = degrees}),
              [&, way = direction_of(degrees)](Object& object) {
                  if (object.position != pivot)
                      object.position = tidy(pivot + rotated(object.position - pivot, way));
                  turn(object, degrees);
              });
}

void shift_unit(Level& level, const Indices& unit, Axis axis, double amount) {
    Vec2 shift;
    shift.*axis = amount;
    translate(level, unit, shift);
}

}  // namespace

Vec2 natural_pivot(const Level& level, const Indices& indices) {
    if (indices.empty()) return level.size / 2;
    if (indices.size() == 1) {
        const Object& object = level.objects[indices.front()];
        const auto* path = std::get_if<PathShape>(&object.shape);
        // A player's piece turns about its position, so the designer's handle does too.
        if (path == nullptr || object.player.any()) return object.position;
    }
    if (const CopyLink& copy = level.objects[indices.front()].copy;
        copy && level.objects[indices.back()].copy == copy &&
        run_at(level.objects, indices.front()).size() == indices.size())
        return copy->placement.position;
    // Rounded well above 1e-9, so that the corners of turned shapes do not bring in endless decimals.
    const Vec2 centre = bounds_of(level, indices).centre();
    return {std::round(centre.x * 1e6) / 1e6, std::round(centre.y * 1e6) / 1e6};
}

std::optional<Vec2> grid_pivot_for_flip(const Level& level, const Indices& indices) {
    const double grid = coarsest_grid(level, indices);
    if (indices.size() < 2 || grid == 0) return std::nullopt;
    const Vec2 natural = natural_pivot(level, indices);
    return Vec2{rounded_to_multiple(natural.x, grid / 2), rounded_to_multiple(natural.y, grid / 2)};
}

// The points of the grid and the middles of its cells: there x + y and x - y are both whole steps.
std::optional<Vec2> grid_pivot_for_quarter_turn(const Level& level, const Indices& indices) {
    const double grid = coarsest_grid(level, indices);
    if (indices.size() < 2 || grid == 0) return std::nullopt;
    const Vec2 natural = natural_pivot(level, indices);
    const double sum = rounded_to_multiple(natural.x + natural.y, grid);
    const double difference = rounded_to_multiple(natural.x - natural.y, grid);
    return tidy(Vec2{sum + difference, sum - difference} / 2);
}

void translate(Level& level, const Indices& indices, Vec2 shift) {
    if (shift == Vec2{}) return;
    edit_each(level, carry_copies(level, indices, {}, {shift}), [&](Object& object) {
        shift_along(object, &Vec2::x, shift.x);
        shift_along(object, &Vec2::y, shift.y);
    });
}

void turn_about(Level& level, const Indices& indices, Vec2 pivot, double degrees) {
    if (indices.size() != 1) return turn_wholly_about(level, indices, pivot, degrees);
    // One piece turns within its range, and on its rail.
    turn_each(level, indices, pivot, degrees,
              [](Object& object, double by) { object.angle = turned_angle(object.angle, by); });
}

void turn_wholly_about(Level& level, const Indices& indices, Vec2 pivot, double degrees) {
    turn_each(level, indices, pivot, degrees, turn_whole);
}

void flip(Level& level, const Indices& indices, Vec2 pivot, Axis axis) {
    const Placement flipping{.angle = axis == &Vec2::y ? 180.0 : 0.0, .flipped = true};
    edit_each(level, carry_copies(level, indices, pivot, flipping), [&](Object& object) {
        shift_along(object, axis, 2 * (pivot.*axis - object.position.*axis));
        flip_whole(object, axis);
    });
}

void scale_about(Level& level, const Indices& indices, Vec2 pivot, double factor) {
    if (factor == 1) return;
    edit_each(level, carry_copies(level, indices, pivot, {.scale = factor}), [&](Object& object) {
        object.position = tidy(pivot + (object.position - pivot) * factor);
        scale_whole(object, factor);
    });
}

void resize_level(Level& level, Vec2 size, Vec2 anchor, bool scales_contents) {
    const Indices all = index_range(0, level.objects.size());
    const double factor = scales_contents ? std::min(size.x / level.size.x, size.y / level.size.y) : 1;
    scale_about(level, all, {}, factor);
    edit_each(level, all, [&](Object& object) {
        if (object.player.rail.empty())
            object.player.grid = std::min(max_coordinate, tidy(object.player.grid * factor));
    });
    level.cell = std::min(max_coordinate, tidy(level.cell * factor));
    const Vec2 room = size - level.size * factor;
    Vec2 shift = tidy({room.x * anchor.x, room.y * anchor.y});
    // The players' grids start at the level's corner, so what is on them moves by whole steps.
    if (const double grid = std::max(level.cell, coarsest_grid(level, all)); grid > 0)
        shift = {rounded_to_multiple(shift.x, grid), rounded_to_multiple(shift.y, grid)};
    translate(level, all, shift);
    level.size = size;
}

void align(Level& level, const Indices& indices, Axis axis, double side) {
    const auto mark_of = [&](const Indices& some) {
        const Bounds bounds = bounds_of(level, some);
        return lerp(bounds.min, bounds.max, side).*axis;
    };
    const double target = mark_of(indices);
    for (const Indices& unit : units_in(level, indices))
        shift_unit(level, unit, axis, target - mark_of(unit));
}

void distribute(Level& level, const Indices& indices, Axis axis) {
    std::vector<std::pair<double, Indices>> centres;
    for (Indices& unit : units_in(level, indices))
        centres.emplace_back(bounds_of(level, unit).centre().*axis, std::move(unit));
    if (centres.size() < 3) return;
    std::ranges::sort(centres);
    const double spacing =
        (centres.back().first - centres.front().first) / static_cast<double>(centres.size() - 1);
    for (std::size_t i = 1; i + 1 < centres.size(); ++i)
        shift_unit(level, centres[i].second, axis,
                   centres.front().first + spacing * static_cast<double>(i) - centres[i].first);
}

}  // namespace moonbeam::editor
