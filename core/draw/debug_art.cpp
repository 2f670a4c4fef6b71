#include "core/draw/debug_art.hpp"

#include <fmt/core.h>

#include "core/draw/theme.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_annotated_hits = 400;

void draw_normal(Sketch& sketch, const Leg& leg) {
    sketch.arrow(leg.to, leg.to + leg.normal * sketch.points(46), theme::player, sketch.points(1.4));
}

void draw_angles(Sketch& sketch, const Leg& leg) {
    const auto draw_arc = [&](Vec2 arm, Rgba color) {
        const double normal = heading_of(dot(arm, leg.normal) < 0 ? -leg.normal : leg.normal);
        sketch.arc(leg.to, sketch.points(30), normal, turn_between(normal, heading_of(arm)), color,
                   sketch.points(1.6));
    };
    draw_arc(-leg.direction, theme::warning);
    if (leg.onward) draw_arc(*leg.onward, theme::accent);
    sketch.label(leg.to + leg.normal * sketch.points(66), fmt::format("{:.1f}°", leg.incidence()),
                 theme::warning);
}

Outline surface_outline(const Surface& surface) {
    return {{surface.segment.a, surface.segment.b},
            false,
            surface.arc ? std::optional(*surface.arc) : std::nullopt};
}

void draw_surface(Sketch& sketch, const Surface& surface) {
    const Segment& segment = surface.segment;
    sketch.stroke(surface_outline(surface), theme::guide, sketch.points(1));
    const Vec2 middle = surface.arc ? surface.arc->at(0.5) : lerp(segment.a, segment.b, 0.5);
    if (distance(segment.a, middle) < sketch.points(6)) return;
    sketch.line(middle, middle + surface.front_normal(middle) * sketch.points(8), theme::guide,
                sketch.points(1));
    for (const Vec2 end : {segment.a, segment.b})
        sketch.fill(square_about(end, sketch.points(2)), theme::guide);
}

void draw_cell(Sketch& sketch, const Bounds& cell, std::size_t count) {
    if (count > 0) sketch.fill(cell, theme::accent.faded(std::min(0.4, 0.035 * static_cast<double>(count))));
    const double side = std::min(cell.size().x, cell.size().y);
    if (side > sketch.points(6)) sketch.stroke(cell, theme::accent.faded(0.35), sketch.points(1));
    if (count > 0 && side > sketch.points(36)) {
        sketch.text(cell.min + Vec2{sketch.points(12), sketch.points(10)}, std::to_string(count),
                    theme::accent, sketch.points(13));
    }
}

constexpr std::size_t too_many_touches_to_number = 40;
constexpr std::size_t most_marked_bodies = 2000;

void draw_touch(Sketch& sketch, const Touch& touch, bool numbered) {
    sketch.disc(touch.point, sketch.points(3), theme::warning);
    sketch.arrow(touch.point, touch.point + touch.normal * sketch.points(16), theme::warning,
                 sketch.points(1.2));
    if (touch.depth <= touch_distance) return;
    sketch.line(touch.point - touch.normal * (touch.depth / 2),
                touch.point + touch.normal * (touch.depth / 2), theme::error, sketch.points(3));
    if (numbered && touch.depth > sketch.points(0.5))
        sketch.label(touch.point - Vec2{0, sketch.points(18)}, fmt::format("{:.3g}", touch.depth),
                     theme::error);
}

}  // namespace

void draw_overlays(Sketch& sketch, const Scene& scene, const Trace& trace, const Overlays& overlays) {
    const Bounds visible = sketch.view().visible();
    if (overlays.cells) {
        scene.visit_cells(visible, [&](const Bounds& cell, SpatialIndex::Items items) {
            draw_cell(sketch, cell, items.size());
        });
    }
    std::size_t surfaces_left = overlays.surfaces ? 20'000 : 0;
    if (overlays.surfaces)
        scene.visit_all([&](const Surface& surface) {
            if (surfaces_left == 0 ||
                !sketch.shows(surface.arc ? bounds_of(*surface.arc) : bounds_of(surface.segment)))
                return;
            --surfaces_left;
            draw_surface(sketch, surface);
        });
    if (!overlays.normals && !overlays.angles) return;
    std::size_t annotated = 0;
    for (const Leg& leg : trace.legs) {
        if (!visible.contains(leg.to)) continue;
        if (++annotated > most_annotated_hits) return;
        if (overlays.normals) draw_normal(sketch, leg);
        if (overlays.angles) draw_angles(sketch, leg);
    }
}

void draw_hit_labels(Sketch& sketch, const Trace& trace) {
    const Bounds visible = sketch.view().visible();
    const Vec2 half{sketch.points(62), sketch.points(19)};
    const Bounds room = bounds_of(visible.min + half, visible.max - half);
    std::vector<Bounds> taken;
    for (const Leg& leg : std::span(trace.legs).first(std::min(trace.legs.size(), most_annotated_hits))) {
        if (!visible.contains(leg.to)) continue;
        // Behind the surface, where the beam is not.
        const Vec2 centre =
            room.nearest_to(leg.to - Vec2{leg.normal.x * half.x, leg.normal.y * half.y} * 1.5);
        const Bounds area = box_about(centre, half);
        if (std::ranges::any_of(taken, [&](const Bounds& other) { return other.overlaps(area); })) continue;
        taken.push_back(area);
        const std::string onward = leg.onward ? fmt::format(", out {:.1f}°", *leg.heading_out()) : "";
        sketch.line(leg.to, area.nearest_to(leg.to), theme::text_dim, sketch.points(1));
        sketch.label(centre - Vec2{0, sketch.points(9)}, fmt::format("{:.1f}, {:.1f}", leg.to.x, leg.to.y),
                     theme::text);
        sketch.label(centre + Vec2{0, sketch.points(9)},
                     fmt::format("in {:.1f}°{}", leg.heading_in(), onward), theme::warning);
    }
}

void draw_leg_focus(Sketch& sketch, const Leg& leg, std::span<const Candidate> candidates) {
    for (const Candidate& candidate : candidates) {
        const Rgba color = candidate.verdict == Verdict::hit ? theme::player : theme::error;
        sketch.stroke(surface_outline(candidate.surface), color.faded(0.8), sketch.points(2.5));
        if (candidate.point && candidate.verdict == Verdict::further) {
            sketch.cross_mark(*candidate.point, sketch.points(4), color, sketch.points(1.5));
        }
    }
    sketch.arrow(leg.from, leg.to, theme::accent, sketch.points(3.5));
    sketch.ring(leg.to, sketch.points(9), theme::accent, sketch.points(2));
    draw_normal(sketch, leg);
    draw_angles(sketch, leg);
}

void draw_dark_reason(Sketch& sketch, const Scene& scene, const DarkReason& reason) {
    if (reason.culprit)
        sketch.stroke(outline_of(scene.objects()[*reason.culprit]), theme::error.faded(0.75),
                      sketch.points(3));
    if (!reason.shortfall) return;
    sketch.dashed(reason.shortfall->a, reason.shortfall->b, theme::error, sketch.points(1.6));
    sketch.ring(reason.shortfall->a, sketch.points(8), theme::error, sketch.points(2));
}

void draw_broad_phase(Sketch& sketch, double cell_size, std::span<const Bounds> boxes) {
    if (cell_size < sketch.points(4)) return;
    const auto corner_of = [&](Vec2 point) {
        return Vec2{std::floor(point.x / cell_size), std::floor(point.y / cell_size)} * cell_size;
    };
    const Bounds visible = sketch.view().visible();
    const Vec2 first = corner_of(visible.min);
    for (int i = 1; i * cell_size < std::max(visible.size().x, visible.size().y) + cell_size; ++i) {
        const Vec2 at = first + Vec2{cell_size, cell_size} * i;
        sketch.line({at.x, visible.min.y}, {at.x, visible.max.y}, theme::accent.faded(0.22),
                    sketch.points(1));
        sketch.line({visible.min.x, at.y}, {visible.max.x, at.y}, theme::accent.faded(0.22),
                    sketch.points(1));
    }
    for (const Bounds& box : boxes)
        sketch.fill(Bounds{corner_of(box.min), corner_of(box.max) + Vec2{cell_size, cell_size}},
                    theme::accent.faded(0.07));
}

void draw_body_overlays(Sketch& sketch, const Bodies& bodies, const BodyOverlays& overlays) {
    const StepRecord& step = bodies.last_step();
    if (overlays.cells) draw_broad_phase(sketch, step.cell_size, step.swept);
    std::size_t marked = 0;
    for (const Body& body : bodies.all()) {
        if (!sketch.shows(body.bounds_at(body.position)) || ++marked > most_marked_bodies) continue;
        if (overlays.bounds)
            sketch.stroke(body.bounds_at(body.position), theme::guide.faded(0.7), sketch.points(1));
        const Vec2 arrow = body.velocity * velocity_arrow_seconds;
        if (overlays.velocities && length(arrow) > sketch.points(5))
            sketch.arrow(body.position, body.position + arrow, theme::player, sketch.points(1.4));
    }
    for (std::size_t i = 0; overlays.contacts && i < std::min(step.touches.size(), most_marked_bodies); ++i)
        draw_touch(sketch, step.touches[i], step.touches.size() < too_many_touches_to_number);
}

}  // namespace moonbeam
