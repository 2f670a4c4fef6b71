#include "core/draw/looks.hpp"
#include "core/draw/theme.hpp"
#include "core/geometry/angle.hpp"
#include "core/io/note_layout.hpp"
#include "core/io/text.hpp"

namespace moonbeam {
namespace {

double emblem_radius(const Outline& outline) {
    const Vec2 size = bounds_of(outline).size();
    return std::clamp(std::min(size.x, size.y) / 2, 12.0, 60.0);
}

double anchor_of(const Note& note) {
    return static_cast<double>(note.align) / static_cast<double>(Align::right);
}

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
        sketch.stroke(square_about(centre, radius * 0.9), theme::text, trim(sketch, 1.6));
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
    sketch.fill(box_about(beside, half), theme::surround.faded(0.85));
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

// The puffs stay inside the shape, so that the beam stops where the cloud seems to start.
void draw_cloud(Sketch& sketch, const Object& object, const Outline& outline) {
    const auto* box = std::get_if<BoxShape>(&object.shape);
    if (box == nullptr || std::min(box->size.x, box->size.y) == 0) {
        if (outline.closed) sketch.fill(outline, theme::cloud);
        return sketch.stroke(outline, theme::cloud_light, trim(sketch, outline.closed ? 1.5 : 9));
    }
    const bool wide = box->size.x >= box->size.y;
    const auto [short_side, long_side] = std::minmax(box->size.x, box->size.y);
    const int puffs = static_cast<int>(std::min(40.0, std::ceil(long_side / short_side))) * 2 + 1;
    for (const bool highlight : {true, false}) {
        for (int i = 0; i < puffs; ++i) {
            const double radius = short_side * (i % 2 == 0 ? 0.5 : 0.45);
            const double along = (long_side - short_side) * (static_cast<double>(i) / (puffs - 1) - 0.5);
            const double inside = std::clamp(along, radius - long_side / 2, long_side / 2 - radius);
            const Vec2 centre =
                to_level(object, wide ? Vec2{inside, short_side / 2 - radius} : Vec2{0, inside});
            const double shade = highlight ? 0 : short_side * 0.04;
            sketch.disc(centre + Vec2{0, shade}, radius - shade,
                        highlight ? theme::cloud_light : theme::cloud);
        }
    }
}

void draw_pane(Sketch& sketch, const Outline& outline, Rgba color, bool dashed) {
    if (outline.closed) sketch.fill(outline, color.faded(0.2));
    sketch.stroke(outline, color.faded(0.3), trim(sketch, outline.closed ? 4 : 9));
    if (dashed) {
        sketch.dashed(outline, color, trim(sketch, 2.6));
    } else {
        sketch.stroke(outline, color, trim(sketch, 2));
    }
}

void draw_glass(Sketch& sketch, const Outline& outline) {
    if (outline.closed) sketch.fill(outline, theme::glass.faded(0.17));
    sketch.stroke(outline, theme::glass.faded(0.75), trim(sketch, 1.4));
}

// An owl.
void draw_sleeper(Sketch& sketch, const Outline& outline, bool awake) {
    const Vec2 centre = bounds_of(outline).centre();
    const double size = emblem_radius(outline);
    const auto at = [&](double x, double y) { return centre + Vec2{x, y} * size; };
    if (awake) sketch.glow(centre, size * 3.5, theme::error.faded(0.7));
    if (outline.closed) {
        sketch.fill(outline, theme::owl);
    } else {
        sketch.stroke(outline, theme::owl, trim(sketch, 5));
    }
    sketch.disc(centre, size, theme::owl);
    for (const double side : {-1, 1}) {
        sketch.fill(std::array{at(side * 0.3, -0.85), at(side * 0.85, -1.1), at(side * 0.85, -0.4)},
                    theme::owl);
        sketch.disc(at(side * 0.37, -0.18), size * 0.38, awake ? theme::warm : theme::owl_face);
        if (awake) {
            sketch.disc(at(side * 0.37, -0.18), size * 0.17, theme::window_dark);
        } else {
            sketch.arc(at(side * 0.37, -0.26), size * 0.22, 20, 140, theme::window_dark, size * 0.09);
        }
    }
    sketch.fill(std::array{at(-0.13, 0.1), at(0.13, 0.1), at(0, 0.42)}, theme::warning);
    sketch.text(at(1.2, -1.2), awake ? "!" : "z z", awake ? theme::error : theme::text_dim, size * 0.8);
}

void draw_checkpoint(Sketch& sketch, const Outline& outline, Rgba color, bool lit) {
    const Vec2 centre = bounds_of(outline).centre();
    const double size = std::min(emblem_radius(outline) * 0.7, 16.0);
    const Outline star = star_outline(centre, size);
    if (lit) sketch.glow(centre, size * 4, color.faded(0.6));
    sketch.fill(star.points, color.faded(lit ? 1 : 0.12));
    sketch.stroke(star, color.faded(lit ? 1 : 0.7), trim(sketch, 1.2));
    sketch.stroke(outline, color.faded(lit ? 0.8 : 0.35), trim(sketch, 1.2));
}

void draw_switch(Sketch& sketch, const Outline& outline, bool lit) {
    const Vec2 centre = bounds_of(outline).centre();
    if (lit) sketch.glow(centre, emblem_radius(outline) * 3.2, sketch.palette().gate.faded(0.7));
    if (outline.closed) sketch.fill(outline, lit ? sketch.palette().gate : theme::wall_body);
    sketch.stroke(outline, sketch.palette().gate, trim(sketch, 2.2));
}

void draw_gate(Sketch& sketch, const Outline& outline, const Gate& gate) {
    if (gate.open) {
        sketch.dashed(outline, sketch.palette().gate.faded(0.4), trim(sketch, 1.4));
    } else {
        if (outline.closed) sketch.fill(outline, mix(sketch.palette().gate, theme::wall_body, 0.6));
        sketch.stroke(outline, sketch.palette().gate, trim(sketch, outline.closed ? 2 : 7));
        if (!outline.closed) sketch.dashed(outline, theme::wall_body, trim(sketch, 3));
    }
}

void draw_zone(Sketch& sketch, const Outline& outline) {
    if (outline.closed) sketch.fill(outline, theme::error.faded(0.07));
    sketch.dashed(outline, theme::error.faded(0.45), trim(sketch, 1.2));
    const Bounds bounds = bounds_of(outline);
    const double size = trim(sketch, 9);
    const Vec2 corner = bounds.min + Vec2{size, size} * 2;
    const Vec2 sign = encloses(outline, corner) ? corner : bounds.centre();
    sketch.ring(sign, size, theme::error.faded(0.6), size / 5);
    sketch.line(sign - Vec2{size, size} * 0.7, sign + Vec2{size, size} * 0.7, theme::error.faded(0.6),
                size / 5);
}

void draw_ball(Sketch& sketch, Vec2 centre, double radius, Rgba color) {
    if (radius < sketch.points(2))
        return sketch.fill(square_about(centre, std::max(radius, sketch.points(0.6))), color);
    sketch.disc(centre, radius, color);
    if (radius > sketch.points(5))
        sketch.disc(centre - Vec2{0.3, 0.35} * radius, radius * 0.3, mix(color, theme::text, 0.45));
}

void draw_crate(Sketch& sketch, const Outline& outline, Rgba color) {
    sketch.fill(outline, mix(color, theme::wall_body, 0.55));
    for (std::size_t i = 0; outline.corner_count() == 4 && i < 2; ++i)
        sketch.line(outline.points[i], outline.points[i + 2], color.faded(0.5), trim(sketch, 1.6));
    sketch.stroke(outline, color, trim(sketch, 1.6));
}

void draw_note(Sketch& sketch, Vec2 position, const Note& note) {
    const std::vector<std::string> lines = note_lines(note.text);
    const double line_height = note_line_height * note.text_size / Note::usual_text_size;
    if (line_height < sketch.points(7)) return;
    const Rgba color = note.ink ? rgb(note.ink->hex) : sketch.palette().text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const double row = static_cast<double>(i) - static_cast<double>(lines.size() - 1) / 2;
        sketch.text(position + Vec2{0, row * line_height}, lines[i], color,
                    note_text_height(note.text_size / Note::usual_text_size), anchor_of(note));
    }
}

Bounds note_area(const Object& note) {
    const Note& kind = std::get<Note>(note.kind);
    const Vec2 size = note_size(kind.text) * (kind.text_size / Note::usual_text_size);
    const Vec2 corner = note.position - Vec2{size.x * anchor_of(kind), size.y / 2};
    return {corner, corner + size};
}

void draw_color_symbol(Sketch& sketch, Vec2 centre, Color color) {
    std::vector<Color> primaries{Color::red, Color::green, Color::blue};
    std::erase_if(primaries, [color](Color primary) { return (primary & color) == Color::none; });
    const double size = trim(sketch, 4.6);
    const Vec2 half{size * (1.2 * static_cast<double>(primaries.size()) + 0.3), size * 1.5};
    sketch.fill(box_about(centre, half), theme::surround.faded(0.85));
    Vec2 at = centre - Vec2{size * 1.2 * static_cast<double>(primaries.size() - 1), 0};
    for (const Color primary : primaries) {
        if (primary == Color::red)
            sketch.fill(
                std::array{at - Vec2{0, size}, at + Vec2{size, size * 0.85}, at + Vec2{-size, size * 0.85}},
                theme::of(primary));
        if (primary == Color::green) sketch.fill(square_about(at, size * 0.85), theme::of(primary));
        if (primary == Color::blue) sketch.disc(at, size * 0.95, theme::of(primary));
        at.x += size * 2.4;
    }
}

void draw_pin(Sketch& sketch, Vec2 point, std::string sign) {
    const Vec2 head = point - Vec2{0, sketch.points(18)};
    sketch.line(point, head, theme::guide, sketch.points(2));
    sketch.disc(head, sketch.points(10.5), theme::surround);
    sketch.disc(head, sketch.points(9), theme::guide);
    if (!sign.empty()) sketch.text(head, std::move(sign), theme::surround, sketch.points(14));
}

Outline star_outline(Vec2 centre, double radius) {
    Outline star{{}, true};
    for (int i = 0; i < 10; ++i)
        star.points.push_back(centre + direction_of(36 * i - 90) * (i % 2 == 0 ? radius : radius * 0.45));
    return star;
}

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
