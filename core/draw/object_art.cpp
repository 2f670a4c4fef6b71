#include "core/draw/object_art.hpp"

#include "core/draw/detail_filter.hpp"
#include "core/draw/looks.hpp"
#include "core/draw/theme.hpp"
#include "core/geometry/angle.hpp"
#include "core/level/overloaded.hpp"

namespace moonbeam {
namespace {

void draw_moon(Sketch& sketch, const Object& object, const Light& light) {
    const double radius = moon_radius(sketch.view());
    const Rgba color = sketch.palette().of(light.color);
    if (light.width > 0)
        sketch.line(to_level(object, {0, -light.width / 2}), to_level(object, {0, light.width / 2}), color,
                    trim(sketch, 3));
    sketch.glow(object.position, radius * 4.2, color.faded(0.45));
    sketch.disc(object.position, radius, color);
    const Rgba crater = mix(color, sketch.palette().sky_bottom, 0.18);
    sketch.disc(object.position + Vec2{-0.32, -0.3} * radius, radius * 0.26, crater);
    sketch.disc(object.position + Vec2{0.34, 0.22} * radius, radius * 0.19, crater);
    sketch.disc(object.position + Vec2{-0.16, 0.5} * radius, radius * 0.13, crater);
}

// The bright face lies on the true line; the backing and its hatching lie behind it.
void draw_mirror_edge(Sketch& sketch, const Segment& edge, bool backed, double& to_next_hatch) {
    const Vec2 along = normalized(edge.b - edge.a);
    const Vec2 behind = -left_of(along) * trim(sketch, 3);
    sketch.line(edge.a - behind, edge.b - behind, sketch.palette().mirror.faded(0.13), length(behind) * 2.4);
    if (!backed) {
        sketch.line(edge.a + behind, edge.b + behind, sketch.palette().mirror.faded(0.13),
                    length(behind) * 2.4);
    } else if (const std::optional<Segment> seen =
                   clip(edge, sketch.view().visible().grown(sketch.points(20)))) {
        sketch.line(seen->a + behind * 0.8, seen->b + behind * 0.8, theme::mirror_back, length(behind) * 1.2);
        for (to_next_hatch -= length(*seen); to_next_hatch < 0; to_next_hatch += length(behind) * 3) {
            const Vec2 root = seen->b + along * to_next_hatch + behind;
            sketch.line(root, root + behind * 1.7 - along * length(behind) * 1.5, theme::mirror_back,
                        length(behind) * 0.5);
        }
    }
    sketch.line(edge.a, edge.b, sketch.palette().mirror, trim(sketch, 2.6));
}

void draw_mirror(Sketch& sketch, const Outline& outline, const Mirror& mirror) {
    if (mirror.water) return draw_water(sketch, outline);
    if (outline.closed) {
        sketch.fill(outline, theme::mirror_body);
        sketch.stroke(outline, sketch.palette().mirror.faded(0.13), trim(sketch, 9));
        sketch.stroke(outline, sketch.palette().mirror, trim(sketch, 2.6));
        return;
    }
    double to_next_hatch = trim(sketch, 6);
    for (std::size_t i = 0; i < outline.edge_count(); ++i)
        draw_mirror_edge(sketch, outline.edge(i), !mirror.two_sided, to_next_hatch);
}

// The cottage fills its box, so that a beam stops where the eye expects. Coordinates run from -1 to 1.
void draw_cottage(Sketch& sketch, const Object& object, Vec2 size, Glow glow, Rgba light) {
    const Vec2 turn = direction_of(object.angle);
    const auto at = [&](double x, double y) {
        return object.position + rotated({x * size.x / 2, y * size.y / 2}, turn);
    };
    const auto block = [&](double left, double top, double right, double bottom, Rgba color) {
        sketch.fill(std::array{at(left, top), at(right, top), at(right, bottom), at(left, bottom)}, color);
    };
    constexpr double eaves = -0.2;
    const Rgba roof = mix(sketch.palette().roof, theme::warm, 0.25 * glow.charge);
    block(-0.96, eaves, 0.96, 1, sketch.palette().house);
    if (glow.charge > 0) block(-0.96, 1 - (1 - eaves) * glow.charge, 0.96, 1, theme::house_body_lit);
    sketch.fill(std::array{at(-1, eaves), at(-0.84, -1), at(0.84, -1), at(1, eaves)}, roof);
    for (const double row : {-0.74, -0.48})
        block(-0.88, row, 0.88, row + 0.03, mix(roof, theme::window_dark, 0.25));
    block(-0.96, eaves, 0.96, eaves + 0.09, theme::window_dark.faded(0.35));
    sketch.fill(std::array{at(-0.5, eaves), at(0, -1), at(0.5, eaves)}, mix(roof, theme::star, 0.16));
    const Rgba pane = glow.lit ? mix(light, theme::window_lit, glow.charge * 0.7)
                               : mix(theme::window_dark, light, light == theme::warm ? 0.1 : 0.6);
    sketch.disc(at(0, -0.46), std::min(size.x, size.y) * 0.06, pane);
    block(-0.17, 0.3, 0.17, 1, mix(roof, theme::window_dark, 0.55));
    for (const double x : {-0.55, 0.55}) {
        block(x - 0.2, 0.08, x + 0.2, 0.56, pane);
        block(x - 0.02, 0.08, x + 0.02, 0.56, sketch.palette().house);
        block(x - 0.2, 0.3, x + 0.2, 0.34, sketch.palette().house);
    }
}

void draw_house(Sketch& sketch, const Object& object, const Outline& outline, const House& house, Glow glow) {
    const Bounds bounds = bounds_of(outline.points);
    const Rgba light = house.color ? sketch.palette().of(*house.color) : theme::warm;
    if (glow.lit)
        sketch.glow(bounds.centre(), length(bounds.size()) * 1.15, light.faded(0.25 + 0.4 * glow.charge));
    if (draw_skin(sketch, object, outline, glow)) return;
    if (const auto* box = std::get_if<BoxShape>(&object.shape)) {
        return draw_cottage(sketch, object, box->size, glow, light);
    }
    if (outline.closed) sketch.fill(outline, mix(sketch.palette().house, theme::house_body_lit, glow.charge));
    sketch.stroke(outline, mix(sketch.palette().roof, light, glow.lit ? 1 : 0.3), trim(sketch, 3));
    const double side = std::max(std::min(bounds.size().x, bounds.size().y) / 2, trim(sketch, 18));
    Object emblem;
    emblem.position = bounds.centre();
    draw_cottage(sketch, emblem, {side, side}, glow, light);
}

void draw_usual_art(Sketch& sketch, const Object& object, const Outline& outline, Glow glow, Rgba color) {
    const auto draw_wall = [&](const Wall& wall) {
        if (wall.cloud) return draw_cloud(sketch, object, outline);
        draw_ground(sketch, object, outline);
    };
    std::visit(Overloaded{[&](const Light& light) { draw_moon(sketch, object, light); },
                          [&](const Mirror& mirror) { draw_mirror(sketch, outline, mirror); }, draw_wall,
                          [&](const House& house) { draw_house(sketch, object, outline, house, glow); },
                          [&](const Splitter&) { draw_pane(sketch, outline, color, true); },
                          [&](const Filter&) { draw_pane(sketch, outline, color, false); },
                          [&](const Glass&) { draw_glass(sketch, outline); },
                          [&](const Sleeper&) { draw_sleeper(sketch, outline, glow.lit); },
                          [&](const Checkpoint&) { draw_checkpoint(sketch, outline, color, glow.lit); },
                          [&](const Switch&) { draw_switch(sketch, outline, glow.lit); },
                          [&](const Gate& gate) { draw_gate(sketch, outline, gate); },
                          [&](const Zone&) { draw_zone(sketch, outline); },
                          [&](const Ball&) { draw_crate(sketch, outline, color); },
                          [&](const Crate&) { draw_crate(sketch, outline, color); }, [](const Note&) {}},
               object.kind);
}

}  // namespace

Rgba plain_color(const Object& object, Glow glow, const Palette& palette) {
    return std::visit(
        Overloaded{[&](const Light& light) { return palette.of(light.color); },
                   [&](const Mirror& mirror) { return mirror.water ? palette.water : palette.mirror; },
                   [&](const Wall&) { return mix(palette.ground, theme::text, 0.35); },
                   [&](const House&) { return glow.lit ? theme::warm : theme::house_roof_lit; },
                   [](const Splitter&) { return theme::splitter; },
                   [&](const Filter& filter) { return palette.of(filter.color); },
                   [](const Glass&) { return theme::glass; }, [](const Sleeper&) { return theme::owl_face; },
                   [](const Checkpoint& checkpoint) {
                       return checkpoint.color ? theme::of(*checkpoint.color) : theme::warm;
                   },
                   [&](const Switch&) { return palette.gate; }, [&](const Gate&) { return palette.gate; },
                   [](const Zone&) { return theme::error.faded(0.5); },
                   [&](const Note&) { return palette.text; }, [](const Ball&) { return theme::ball; },
                   [](const Crate&) { return theme::crate; }},
        object.kind);
}

double moon_radius(const View& view) {
    return std::clamp(15.0, view.points(6), view.points(26));
}

double reach_of(const Object& object, const View& view) {
    if (object.looks_like<Light>())
        return object.look.picture.empty() ? moon_radius(view) : skin_area(object, {1, 1}).max.x;
    return reach_from(object.position, outline_of(object).points);
}

void draw_object(Sketch& sketch, const Object& object, const Outline& outline, Glow glow) {
    if (const auto* note = std::get_if<Note>(&object.kind)) {
        draw_skin(sketch, object, outline, glow);
        return draw_note(sketch, object.position, *note);
    }
    const Rgba color = plain_color(object, glow, sketch.palette());
    const bool is_body = object.looks_like<Ball>() || object.looks_like<Crate>();
    if (is_body && outline.arc && !object.has_picture())
        return draw_ball(sketch, outline.arc->centre, outline.arc->radius, color);
    if (outline.arc) {
        Outline smooth = sketch.smoothed(outline);
        // An arc's front is its hollow side, which is on the left going anticlockwise.
        if (!smooth.closed) std::ranges::reverse(smooth.points);
        return draw_object(sketch, object, smooth, glow);
    }
    const Bounds bounds = bounds_of(outline.points);
    const double extent = std::max(bounds.size().x, bounds.size().y);
    const bool is_light = object.looks_like<Light>();
    if (!sketch.shows(bounds.grown(is_light ? 5 * moon_radius(sketch.view()) + object.look.tile
                                            : extent + sketch.points(16))))
        return;
    // A player must tell a star from an owl on a phone too, so only walls and scenery go plain early.
    const double speck = sketch.points(4);
    const double least_for_detail = object.scenery || object.is<Wall>() ? sketch.points(14) : speck;
    if (!is_light && extent < least_for_detail && !object.has_picture()) {
        if (extent < (outline.closed ? speck : sketch.points(2)))
            return sketch.fill(bounds.grown(sketch.points(0.6)), color);
        if (outline.closed) sketch.fill(outline, color);
        return sketch.stroke(outline, color, sketch.points(1));
    }
    // A house draws its own skin, over its glow.
    if (object.looks_like<House>() || !draw_skin(sketch, object, outline, glow))
        draw_usual_art(sketch, object, outline, glow, color);
    if (!object.scenery) draw_signs(sketch, object, outline, glow);
}

bool is_under(const Object& object, Vec2 point, const View& view) {
    if (object.looks_like<Note>()) return note_area(object).contains(point);
    const double reach =
        object.looks_like<Light>() ? reach_of(object, view) + view.points(3) : view.points(pick_radius);
    if (!square_about(object.position, rough_reach(object) + reach).contains(point)) return false;
    const Outline outline = outline_of(object);
    return distance(outline, point) <= reach || encloses(outline, point);
}

}  // namespace moonbeam
