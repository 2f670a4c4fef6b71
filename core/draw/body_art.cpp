#include "core/draw/body_art.hpp"

#include <fmt/core.h>

#include "core/draw/theme.hpp"

namespace moonbeam {
namespace {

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
