#include "core/draw/scene_art.hpp"

#include <random>

#include "core/draw/detail_filter.hpp"
#include "core/draw/object_art.hpp"
#include "core/draw/theme.hpp"

namespace moonbeam {
namespace {

// Past this many legs, glow and hit markers would merge into a blur and cost more than all the rest.
constexpr std::size_t most_glowing_legs = 1500;

void draw_sky(Sketch& sketch, const Level& level) {
    sketch.fill(sketch.view().visible(), theme::surround);
    sketch.gradient(level.bounds(), theme::sky_top, theme::sky_bottom);
    std::minstd_rand stars(2718);  // NOLINT(cert-msc32-c,cert-msc51-cpp): every picture has the same sky.
    const auto next = [&stars] { return static_cast<double>(stars() % 10'000) / 10'000; };
    for (int i = 0; i < 110; ++i) {
        const Vec2 place{next(), next()};
        const double brightness = next();
        sketch.disc({place.x * level.size.x, place.y * level.size.y},
                    sketch.points(0.6 + 0.7 * brightness * brightness),
                    theme::star.faded((0.15 + 0.45 * brightness) * (1 - 0.7 * place.y)));
    }
}

void draw_grid(Sketch& sketch, const Bounds& board, double spacing) {
    constexpr std::int64_t major_every = 5;
    while (spacing < sketch.points(8)) spacing *= major_every;
    const Bounds area = board.clipped_to(sketch.view().visible());
    if (area.empty()) return;
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
        const auto last = static_cast<std::int64_t>(area.max.*axis / spacing);
        for (auto i = static_cast<std::int64_t>(std::ceil(area.min.*axis / spacing)); i <= last; ++i) {
            Bounds rule = area;
            rule.min.*axis = static_cast<double>(i) * spacing - 0.5 / sketch.view().zoom;
            rule.max.*axis = rule.min.*axis + 1 / sketch.view().zoom;
            sketch.fill(rule, theme::grid.faded(i % major_every == 0 ? 0.1 : 0.045));
        }
    }
}

void draw_beams(Sketch& sketch, const Trace& trace, std::size_t most_legs) {
    struct Layer {
        double width;
        double opacity;
    };
    if (trace.legs.size() > most_glowing_legs) {
        const std::size_t stride = (trace.legs.size() + most_legs - 1) / most_legs;
        for (std::size_t i = 0; i < trace.legs.size(); i += stride)
            sketch.line(trace.legs[i].from, trace.legs[i].to, theme::of(trace.legs[i].color).faded(0.6),
                        sketch.points(1));
        return;
    }
    for (const Layer layer : {Layer{17, 0.035}, Layer{10, 0.07}, Layer{5, 0.2}, Layer{2, 1}}) {
        for (const Leg& leg : trace.legs) {
            sketch.line(leg.from, leg.to, theme::of(leg.color).faded(layer.opacity),
                        sketch.points(layer.width));
        }
    }
}

void draw_hits(Sketch& sketch, const Trace& trace) {
    constexpr std::size_t most_labels = 50;
    std::size_t odd_marks = 0;
    std::vector<Vec2> labelled;
    for (const Leg& leg : trace.legs) {
        const bool odd = is_odd(leg.event) && ++odd_marks <= most_glowing_legs;
        const auto would_cover = [&](Vec2 other) { return distance(other, leg.to) < sketch.points(48); };
        if (odd && labelled.size() < most_labels && std::ranges::none_of(labelled, would_cover)) {
            labelled.push_back(leg.to);
            sketch.ring(leg.to, sketch.points(8), theme::warning, sketch.points(1.6));
            sketch.label(leg.to + Vec2{0, -sketch.points(22)}, std::string(name_of(leg.event)),
                         theme::warning);
        }
        if (odd) {
            sketch.cross_mark(leg.to, sketch.points(3.5), theme::warning, sketch.points(1.6));
        } else if (trace.legs.size() <= most_glowing_legs) {
            if (leg.color != Color::white && trace.legs.size() < 60 &&
                distance(leg.from, leg.to) > sketch.points(120)) {
                draw_color_symbol(sketch, lerp(leg.from, leg.to, 0.4), leg.color);
            }
            sketch.glow(leg.to, sketch.points(17), theme::of(leg.color).faded(0.7));
            sketch.disc(leg.to, sketch.points(3), mix(theme::of(leg.color), rgb(0xFFFFFF), 0.7));
        }
    }
}

Glow glow_of(const Trace& trace, const SceneStyle& style, ObjectIndex index, bool is_house) {
    const Reception* light = trace.light_on(index);
    if (light == nullptr || !light->lit) return {};
    return {true, style.charges.empty() || !is_house
                      ? 1
                      : style.charges[static_cast<std::size_t>(light - trace.houses.data())]};
}

}  // namespace

void draw_scene(Sketch& sketch, const Level& level, const Trace& trace, const SceneStyle& style) {
    draw_sky(sketch, level);
    if (style.grid > 0) draw_grid(sketch, level.bounds(), style.grid);
    sketch.stroke(level.bounds(), theme::border, sketch.points(1));

    Sketch faint = sketch.faded(0.4);
    Outline outline;
    const auto draw = [&](ObjectIndex index) {
        const Object& object = level.objects[index];
        trace_outline(object, outline);
        Sketch& target = object.on_board() ? sketch : faint;
        draw_object(target, object, outline,
                    object.is<Mirror>() ? Glow{} : glow_of(trace, style, index, object.is<House>()));
        if (object.player.any()) draw_rights(target, object);
    };
    std::vector<ObjectIndex> on_top;
    DetailFilter filter(sketch, level.objects.size());
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        if ((style.editing ? object.hidden : !object.on_board()) ||
            filter.take(object, plain_color(object, {})))
            continue;
        if (!has_shape(object.kind)) {
            on_top.push_back(i);
        } else {
            draw(i);
        }
    }
    filter.finish();
    draw_beams(sketch, trace, style.most_legs);
    std::ranges::for_each(on_top, draw);
    draw_hits(sketch, trace);
    if (style.editing) return;
    // What drifts out of the level is out of the picture.
    const Bounds all = sketch.view().visible().grown(1);
    for (const Bounds& side :
         {Bounds{all.min, {all.max.x, 0}}, Bounds{all.min, {0, all.max.y}},
          Bounds{{level.size.x, all.min.y}, all.max}, Bounds{{all.min.x, level.size.y}, all.max}}) {
        sketch.fill(side, theme::surround);
    }
}

void draw_ghosts(Sketch& sketch, const Level& shown, const Level& other, const Trace& other_trace) {
    Sketch ghost = sketch.faded(0.28);
    other.objects.for_each_difference(shown.objects, [&](std::size_t i) {
        const Object& object = other.objects[i];
        if (object != shown.objects[i] && !object.hidden && object.on_board()) draw_object(ghost, object);
    });
    for (const Leg& leg : other_trace.legs) {
        if (other_trace.legs.size() < 100) {
            ghost.dashed(leg.from, leg.to, theme::of(leg.color), sketch.points(1.3));
        } else if (other_trace.legs.size() <= most_glowing_legs) {
            ghost.line(leg.from, leg.to, theme::of(leg.color).faded(0.5), sketch.points(1));
        }
    }
}

}  // namespace moonbeam
