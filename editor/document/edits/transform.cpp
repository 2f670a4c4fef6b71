#include "editor/document/edits/transform.hpp"

#include "core/geometry/angle.hpp"

namespace moonbeam::editor {
namespace {

// Stays within the same whole turn as before, so that four quarter turns give -45 back and not 315.
double turned_angle(double angle, double degrees) {
    const double whole_turns = std::abs(angle) < max_coordinate ? std::floor(angle / 360) : 0;
    return tidy(360 * whole_turns + wrap_degrees(tidy(wrap_degrees(angle) + degrees)));
}

template <class Change>
void change_tracks(Object& object, const Change& change) {
    for (std::vector<Vec2>* track : {&object.player.rail, &object.motion.path}) {
        for (Vec2& offset : *track) offset = tidy(change(offset));
    }
    if (object.body() != nullptr) object.set_velocity(tidy(change(object.body()->velocity)));
}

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

}  // namespace

Vec2 natural_pivot(const Level& level, const Indices& indices) {
    if (indices.size() == 1) {
        const Object& object = level.objects[indices.front()];
        const auto* path = std::get_if<PathShape>(&object.shape);
        // A player's piece turns about its position, so the designer's handle does too.
        if (path == nullptr || object.player.any()) return object.position;
    }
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
    edit_each(level, indices, [&](Object& object) {
        shift_along(object, &Vec2::x, shift.x);
        shift_along(object, &Vec2::y, shift.y);
    });
}

void turn_about(Level& level, const Indices& indices, Vec2 pivot, double degrees) {
    if (degrees == 0) return;
    const Vec2 turn = direction_of(degrees);
    edit_each(level, indices, [&](Object& object) {
        if (object.position != pivot) object.position = tidy(pivot + rotated(object.position - pivot, turn));
        object.angle = turned_angle(object.angle, degrees);
        if (indices.size() == 1) return;  // One piece turns within its range, and on its rail.
        change_tracks(object, [turn](Vec2 offset) { return rotated(offset, turn); });
        if (std::optional<Vec2>& range = object.player.range; range && range->y - range->x < 360) {
            range = {turned_angle(range->x, degrees), turned_angle(range->y, degrees)};
        }
    });
}

void flip(Level& level, const Indices& indices, Vec2 pivot, Axis axis) {
    edit_each(level, indices, [&](Object& object) {
        shift_along(object, axis, 2 * (pivot.*axis - object.position.*axis));
        bool half_turn = false;
        if (auto* path = std::get_if<PathShape>(&object.shape)) {
            for (Vec2& point : path->points) point.*axis = 0.0 - point.*axis;
            std::ranges::reverse(path->points);
        } else if (!std::holds_alternative<BoxShape>(object.shape)) {
            // A light or an arc points along its angle; a segment's front is square to it.
            half_turn = std::holds_alternative<SegmentShape>(object.shape) != (axis == &Vec2::x);
        }
        const auto flipped = [half_turn](double angle) {
            return turned_angle(angle, (half_turn ? 180 : 0) - 2 * wrap_degrees(angle));
        };
        object.angle = flipped(object.angle);
        object.motion.spin = 0.0 - object.motion.spin;
        if (std::optional<Vec2>& range = object.player.range; range && range->y - range->x < 360)
            range = {flipped(range->y), flipped(range->x)};
        change_tracks(object, [axis](Vec2 offset) {
            offset.*axis = -(offset.*axis);
            return offset;
        });
    });
}

void align(Level& level, const Indices& indices, Axis axis, double side) {
    const auto mark_of = [&](const Bounds& bounds) { return lerp(bounds.min, bounds.max, side).*axis; };
    const double target = mark_of(bounds_of(level, indices));
    edit_each(level, indices,
              [&](Object& object) { shift_along(object, axis, target - mark_of(bounds_of(object))); });
}

void distribute(Level& level, const Indices& indices, Axis axis) {
    if (indices.size() < 3) return;
    std::vector<std::pair<double, std::size_t>> centres;
    for (const std::size_t index : indices)
        centres.emplace_back(bounds_of(level.objects[index]).centre().*axis, index);
    std::ranges::sort(centres);
    const double spacing =
        (centres.back().first - centres.front().first) / static_cast<double>(centres.size() - 1);
    for (std::size_t i = 1; i + 1 < centres.size(); ++i) {
        const double shift = centres.front().first + spacing * static_cast<double>(i) - centres[i].first;
        level.objects.edit(centres[i].second, [&](Object& object) { shift_along(object, axis, shift); });
    }
}

}  // namespace moonbeam::editor
