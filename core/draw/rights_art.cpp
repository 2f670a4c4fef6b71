#include "core/draw/object_art.hpp"
#include "core/draw/theme.hpp"
#include "core/game/freedom.hpp"
#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

constexpr Rgba mark_color = theme::player.faded(0.85);
constexpr Rgba track_color = theme::player.faded(0.3);
constexpr int most_stops_drawn = 72;

void draw_turning(Sketch& sketch, const Object& object, double radius) {
    const PlayerRights& rights = object.player;
    const double width = sketch.points(1.3);
    const auto tick = [&](double angle, double size, Rgba color) {
        sketch.line(object.position + direction_of(angle) * (radius - sketch.points(size)),
                    object.position + direction_of(angle) * (radius + sketch.points(size)), color, width);
    };
    for (const double stop : legal_angles(object, most_stops_drawn).value_or(std::vector<double>{}))
        tick(stop, 2.5, theme::player.faded(0.55));
    if (rights.range) {
        sketch.arc(object.position, radius, rights.range->x, sweep_of(*rights.range), mark_color,
                   sketch.points(2));
        tick(rights.range->x, 6, mark_color);
        return tick(rights.range->y, 6, mark_color);
    }
    sketch.ring(object.position, radius, theme::player.faded(0.16), sketch.points(1));
    const double sweep = std::min(50.0, sketch.points(1300) / radius);
    for (const double side : {0, 180}) {
        const double middle = wrap_degrees(object.angle) + side + (object.is<Light>() ? 65 : 0);
        sketch.arc(object.position, radius, middle - sweep / 2, sweep, mark_color, width);
        const Vec2 tip = object.position + direction_of(middle + sweep / 2) * radius;
        sketch.arrow(tip, tip + direction_of(middle + sweep / 2 + 90) * sketch.points(5), mark_color, width);
    }
}

void draw_rail(Sketch& sketch, const Object& object) {
    const Outline rail = rail_of(object);
    sketch.stroke(rail, track_color, sketch.points(3));
    for (const Vec2 end : {rail.points.front(), rail.points.back()})
        sketch.disc(end, sketch.points(3.5), mark_color);
    for (int i = 1; object.player.grid > 0 && i < most_stops_drawn; ++i) {
        const Vec2 stop = point_along(rail.points, object.player.grid * i);
        if (stop == rail.points.back()) break;
        sketch.disc(stop, sketch.points(2.6), mark_color);
    }
    sketch.ring(object.position, sketch.points(6), mark_color, sketch.points(1.6));
}

void draw_moving(Sketch& sketch, const Object& object) {
    const double inner = object.is<Light>() ? moon_radius(sketch.view()) : sketch.points(5);
    for (const double heading : {0, 90, 180, 270}) {
        const Vec2 outward = direction_of(heading);
        sketch.arrow(object.position + outward * inner,
                     object.position + outward * (inner + sketch.points(9)), mark_color, sketch.points(1.3));
    }
    const double grid = object.player.grid;
    for (int i = 0; grid > sketch.points(16) && i < 25; ++i) {
        const auto [row, column] = std::div(i, 5);
        sketch.disc(nearest_legal_position(object, object.position) + Vec2{column - 2.0, row - 2.0} * grid,
                    sketch.points(2), track_color);
    }
}

}  // namespace

double turn_ring_radius(const Object& object, const View& view) {
    return reach_of(object, view) + view.points(7);
}

void draw_rights(Sketch& sketch, const Object& object) {
    if (!object.player.rail.empty()) draw_rail(sketch, object);
    if (!object.is<Light>() && reach_of(object, sketch.view()) < sketch.points(8)) return;
    if (object.player.can_turn()) draw_turning(sketch, object, turn_ring_radius(object, sketch.view()));
    if (object.player.can_move() && object.player.rail.empty()) draw_moving(sketch, object);
}

void draw_motion(Sketch& sketch, const Object& object) {
    const Rgba color = theme::motion.faded(0.7);
    Vec2 from = object.position;
    for (const Vec2 offset : object.motion.path) {
        sketch.dashed(from, object.position + offset, color, sketch.points(1.2));
        from = object.position + offset;
        sketch.disc(from, sketch.points(3), color);
    }
    if (object.motion.repeat == Repeat::loop) sketch.dashed(from, object.position, color, sketch.points(1.2));
    if (object.motion.spin == 0) return;
    const double sweep = std::copysign(270.0, object.motion.spin);
    const Vec2 tip = object.position + direction_of(sweep) * sketch.points(13);
    sketch.arc(object.position, sketch.points(13), 0, sweep, color, sketch.points(1.4));
    sketch.arrow(tip, tip + direction_of(sweep * 4 / 3) * sketch.points(5), color, sketch.points(1.4));
}

}  // namespace moonbeam
