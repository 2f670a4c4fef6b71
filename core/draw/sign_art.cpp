#include "core/draw/trim.hpp"
#include "core/io/text.hpp"

namespace moonbeam {
namespace {

void draw_channel(Sketch& sketch, Vec2 centre, const std::string& channel, Glow glow) {
    const Rgba color = sketch.palette().gate;
    const std::string sign =
        glow.channel_number > 0 ? std::to_string(glow.channel_number) : printable(shortened(channel, 2));
    sketch.disc(centre, trim(sketch, 10), theme::surround);
    sketch.ring(centre, trim(sketch, 10), color, trim(sketch, 1.5));
    sketch.text(centre, sign, color, trim(sketch, sign.size() > 1 ? 13 : 16));
}

// A latch is a square round the channel. A time is a ring that runs down.
void draw_switch_sign(Sketch& sketch, Vec2 centre, const Switch& control, Glow glow) {
    const double radius = trim(sketch, 14);
    if (control.latch || control.linger > 0) sketch.disc(centre, radius * 1.25, theme::surround.faded(0.7));
    draw_channel(sketch, centre, control.channel, glow);
    if (control.latch) {
        sketch.stroke(Bounds{centre, centre}.grown(radius * 0.9), theme::text, trim(sketch, 1.6));
    } else if (control.linger > 0) {
        for (int mark = 0; mark < 8; ++mark)
            sketch.arc(centre, radius, 45 * mark - 80, 25, theme::text.faded(0.7), trim(sketch, 1.6));
        if (glow.lit) sketch.arc(centre, radius, -90, 360 * glow.charge, theme::text, trim(sketch, 3));
    }
}

void draw_gate_sign(Sketch& sketch, const Outline& outline, const Gate& gate, Glow glow) {
    const Vec2 centre = outline.closed ? bounds_of(outline).centre() : outline.points.front();
    draw_channel(sketch, centre, gate.channel, glow);
    if (!gate.needs_all) return;
    const Vec2 beside = centre + Vec2{trim(sketch, 24), 0};
    const Vec2 half{trim(sketch, 12), trim(sketch, 8)};
    sketch.fill(Bounds{beside - half, beside + half}, theme::surround.faded(0.85));
    sketch.text(beside, "all", sketch.palette().gate, trim(sketch, 14));
}

void draw_filter_sign(Sketch& sketch, const Outline& outline, const Filter& filter) {
    if (outline.edge_count() == 0) return;
    const Segment edge = outline.edge(outline.edge_count() / 2);
    const Rgba color = sketch.palette().of(filter.color);
    const Vec2 through = -left_of(normalized(edge.b - edge.a)) * trim(sketch, 11);
    for (const double place : {0.2, 0.8}) {
        const Vec2 at = lerp(edge.a, edge.b, place);
        if (filter.one_way) sketch.arrow(at - through, at + through * 1.3, color, trim(sketch, 1.8));
    }
    // Sparks at its ends tell it from a filter that only takes colours away.
    for (const Vec2 end : {outline.points.front(), outline.points.back()}) {
        if (filter.recolor) sketch.fill(star_outline(end, trim(sketch, 8)).points, color);
    }
}

}  // namespace

void draw_signs(Sketch& sketch, const Object& object, const Outline& outline, Glow glow) {
    const Bounds bounds = bounds_of(outline.points);
    std::optional<Color> symbol = wanted_color(object.kind);
    if (const auto* control = object.as<Switch>()) draw_switch_sign(sketch, bounds.centre(), *control, glow);
    if (const auto* gate = object.as<Gate>()) draw_gate_sign(sketch, outline, *gate, glow);
    if (const auto* filter = object.as<Filter>()) {
        draw_filter_sign(sketch, outline, *filter);
        symbol = filter->color;
    }
    // Off the middle, where a beam from above would hide it.
    if (symbol)
        draw_color_symbol(sketch, {bounds.min.x + trim(sketch, 6), bounds.min.y - trim(sketch, 11)}, *symbol);
}

}  // namespace moonbeam
