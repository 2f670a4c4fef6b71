#include "editor/level/tools/snapping.hpp"

#include <fmt/core.h>

#include "core/draw/theme.hpp"
#include "core/level/layers.hpp"
#include "editor/level/edits/boards.hpp"

namespace moonbeam::editor {
namespace {

constexpr double snap_radius = 9;
constexpr double angle_step = 15;
constexpr double angle_catch = 2;
constexpr double thinnest_box = 2;

double nearest_multiple(double value, double step) {
    return tidy(std::round(value / step) * step);
}

}  // namespace

Snapper::Snapper(const Canvas& canvas, const Settings& settings)
    : settings_(settings), view_(canvas.camera.view), lit_(&canvas.shown()) {}

Snapper::Snapper(const Canvas& canvas, const Settings& settings, const Indices& left_out)
    : settings_(settings),
      view_(canvas.camera.view),
      own_(std::make_unique<LitLevel>(canvas.shown())),
      lit_(own_.get()) {
    if (left_out.empty()) return;
    edit_each(own_->level, left_out, [](Object& object) { object.player.tray = true; });
    own_->scene.update(own_->level);
    own_->trace = trace_light(own_->scene, own_->limits);
}

Vec2 Snapper::on_grid(Vec2 point) const {
    return {nearest_multiple(point.x, settings_.grid_size), nearest_multiple(point.y, settings_.grid_size)};
}

Vec2 Snapper::rounded(Vec2 point) const {
    const double unit = std::min(1.0, std::pow(10.0, std::floor(std::log10(1 / view_.zoom))));
    return {nearest_multiple(point.x, unit), nearest_multiple(point.y, unit)};
}

std::optional<Snap> Snapper::landmark(Vec2 wanted, Modifiers keys) const {
    if (!active(keys) || !settings_.snap_to_ends || keeps_to_cells(keys)) return std::nullopt;
    std::optional<Snap> best;
    double reach = view_.points(snap_radius);
    const Layers layers(lit_->level);
    const auto offer = [&](Vec2 point, Snap::To to) {
        if (distance(point, wanted) >= reach) return;
        reach = distance(point, wanted);
        best = {tidy(point), to};
    };
    lit_->scene.visit_near(Bounds{wanted, wanted}.grown(reach), [&](const Surface& surface) {
        const Object& object = lit_->level.objects[surface.object];
        if (layers.is_hidden(object)) return;
        if (surface.arc) offer(surface.arc->centre, Snap::To::centre);
        if (surface.arc && surface.arc->whole()) return;
        offer(surface.segment.a, Snap::To::end);
        offer(surface.segment.b, Snap::To::end);
        if (std::holds_alternative<SegmentShape>(object.shape)) offer(object.position, Snap::To::centre);
    });
    return best;
}

std::optional<Snap> Snapper::on_beam(Vec2 wanted) const {
    std::optional<Snap> best;
    double reach = view_.points(snap_radius);
    for (const Leg& leg : lit_->trace.legs) {
        const Segment path{leg.from, leg.to};
        if (!bounds_of(path).grown(reach).contains(wanted) || distance(path, wanted) >= reach) continue;
        reach = distance(path, wanted);
        // Along the beam the point still goes to a grid line, or at least to a round number.
        double Vec2::*axis = std::abs(leg.direction.x) >= std::abs(leg.direction.y) ? &Vec2::x : &Vec2::y;
        const Vec2 foot = nearest_point(path, wanted);
        const double mark = (settings_.snap_to_grid ? on_grid(foot) : rounded(foot)).*axis;
        const double along = (mark - leg.from.*axis) / leg.direction.*axis;
        const bool within = along > touch_distance && along < length(path) - touch_distance;
        best = {tidy(within ? leg.from + leg.direction * along : foot), Snap::To::beam, path};
    }
    return best;
}

Snap Snapper::point(Vec2 wanted, Modifiers keys) const {
    if (keeps_to_cells(keys)) {
        const Vec2 centre = cell_centre(wanted, lit_->level.cell);
        const std::optional<Snap> beam = on_beam(centre);
        if (beam && touches(*beam->guide, centre)) return {centre, Snap::To::beam, beam->guide};
        return {centre, Snap::To::grid};
    }
    if (const std::optional<Snap> snap = landmark(wanted, keys)) return *snap;
    if (active(keys) && settings_.snap_to_beam) {
        if (const std::optional<Snap> snap = on_beam(wanted)) return *snap;
    }
    if (active(keys) && settings_.snap_to_grid) return {on_grid(wanted), Snap::To::grid};
    return {rounded(wanted), Snap::To::nothing};
}

Snap Snapper::line_end(Vec2 from, Vec2 wanted, Modifiers keys) const {
    const Snap free = point(wanted, keys);
    const double heading = angle(heading_of(wanted - from), keys);
    const bool caught = free.to == Snap::To::nothing && active(keys) && settings_.snap_to_angles &&
                        heading == nearest_multiple(heading, angle_step);
    if (!keys.shift && !caught) return free;
    const Vec2 direction = direction_of(heading);
    const Vec2 end = tidy(from + direction * dot(free.point - from, direction));
    return {end, Snap::To::angle, Segment{from, end}};
}

Snap Snapper::target(Vec2 from, Vec2 wanted, Modifiers keys) const {
    if (keeps_to_cells(keys)) {  // Light runs along the rows and the columns.
        Vec2 end = cell_centre(wanted, lit_->level.cell);
        double Vec2::*across =
            std::abs(wanted.x - from.x) < std::abs(wanted.y - from.y) ? &Vec2::x : &Vec2::y;
        end.*across = from.*across;
        return {end, Snap::To::grid};
    }
    if (active(keys) && !keys.shift) {
        for (const ObjectIndex house : lit_->scene.houses()) {
            const Outline outline = outline_of(lit_->level.objects[house]);
            if (encloses(outline, wanted))
                return {tidy(bounds_of(outline.points).centre()), Snap::To::centre};
        }
    }
    return line_end(from, wanted, keys);
}

Vec2 Snapper::box_corner(Vec2 from, Vec2 snapped, Vec2 dragged) const {
    const double least = view_.points(thinnest_box);
    const Vec2 size = rounded({std::max(least, std::abs(dragged.x)), std::max(least, std::abs(dragged.y))});
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
        if (std::abs(snapped.*axis - from.*axis) <= touch_distance)
            snapped.*axis = from.*axis + std::copysign(size.*axis, dragged.*axis);
    }
    return snapped;
}

double Snapper::angle(double wanted, Modifiers keys) const {
    if (keeps_to_cells(keys)) return nearest_multiple(wanted, 45);
    const double step = nearest_multiple(wanted, angle_step);
    const bool caught = active(keys) && settings_.snap_to_angles && std::abs(step - wanted) <= angle_catch;
    return keys.shift || caught ? step : nearest_multiple(wanted, 0.1);
}

void draw_snap(Sketch& sketch, const Snap& snap) {
    const double width = sketch.points(1.4);
    const auto name = [&](std::string text) {
        sketch.label(snap.point + Vec2{sketch.points(34), sketch.points(26)}, std::move(text), theme::guide);
    };
    if (snap.guide) sketch.dashed(snap.guide->a, snap.guide->b, theme::guide, width);
    switch (snap.to) {
        case Snap::To::nothing: return;
        case Snap::To::grid:
            for (const Vec2 arm : {Vec2{sketch.points(22), 0}, Vec2{0, sketch.points(22)}}) {
                sketch.line(snap.point - arm, snap.point + arm, theme::guide.faded(0.6), sketch.points(1));
            }
            return;
        case Snap::To::angle:
            name(fmt::format("{:.0f}°", snap.guide ? heading_of(snap.guide->b - snap.guide->a) : 0.0));
            break;
        case Snap::To::beam: name("beam"); break;
        case Snap::To::end: name("end"); break;
        case Snap::To::centre: name("centre"); break;
    }
    sketch.ring(snap.point, sketch.points(7), theme::guide, width);
}

}  // namespace moonbeam::editor
