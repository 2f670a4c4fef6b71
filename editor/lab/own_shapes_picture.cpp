#include "core/collision/manifold.hpp"
#include "core/collision/parting.hpp"
#include "editor/lab/own_shapes.hpp"
#include "editor/lab/tested_axes.hpp"
#include "editor/shapes/shape_sketch.hpp"

namespace moonbeam::editor {
namespace {

/// More convex pieces of a Minkowski difference than this would only be a blur.
constexpr std::size_t most_minkowski_parts = 4000;
constexpr std::size_t most_named_shapes = 40;

Rgba color_in_scene(const OwnShapes& scene, const OwnShape& shape) {
    if (!shape.collider) return theme::error;
    if (&shape == scene.of_pair(0)) return first_color;
    return &shape == scene.of_pair(1) ? second_color : theme::wall_edge;
}

void draw_sweep(ShapeSketch& sketch, const Collider& shape, const Transform& end, Rgba color) {
    constexpr int poses = 24;
    constexpr std::size_t most_paths = 16;
    Collider pose = shape;
    Polygon before = shape.core().points;
    for (int step = 1; step <= poses; ++step) {
        pose.place(part_way(shape.transform(), end, 1.0 * step / poses));
        sketch.shape(pose, {color, 0.035, 0});
        for (std::size_t i = 0; before.size() <= most_paths && i < before.size(); ++i)
            sketch.line(before[i], pose.core().points[i], color.faded(0.35), 1);
        before = pose.core().points;
    }
    sketch.shape(pose, {color.faded(0.6), 0.1, 1.2});
}

void draw_own_shape(ShapeSketch& sketch, const OwnShapes& scene, const OwnShape& shape) {
    const Rgba color = color_in_scene(scene, shape);
    if (!shape.collider) {
        const Outline placed = bare_outline(shape.pasted.geometry, shape.pasted.transform);
        if (!std::ranges::all_of(placed.points, is_finite)) return;
        sketch.outline(placed, {color, 0});
        return sketch.ring(shape.pasted.transform.apply(shape.collider.error().where), color);
    }
    if (shape.end) draw_sweep(sketch, *shape.collider, *shape.end, color);
    sketch.shape(*shape.collider,
                 {color.faded(scene.pastes()[shape.paste].is_in_doubt() ? 0.5 : 1), 0.22, 1.8});
}

void draw_names(ShapeSketch& sketch, const OwnShapes& scene) {
    for (const OwnShape& shape : scene.shapes().first(std::min(scene.shapes().size(), most_named_shapes))) {
        if (!shape.collider) continue;
        const Rgba color = color_in_scene(scene, shape);
        sketch.name(*shape.collider, shape.name, color);
        if (shape.end) sketch.name(shape.collider->placed(*shape.end), "end", color);
    }
}

void draw_first_touch(ShapeSketch& sketch, const OwnShapes& scene, const FirstTouch& touch) {
    for (const std::size_t side : {0U, 1U}) {
        const OwnShape& shape = *scene.of_pair(side);
        if (shape.end)
            sketch.shape(shape.collider->placed(part_way(shape.start(), *shape.end, touch.fraction)),
                         {our_color, 0.1, 1.8});
    }
    sketch.dot(touch.point, our_color, 4);
    sketch.arrow(touch.point, touch.normal, 48, our_color);
    sketch.label(touch.point, "impact", our_color, {0, 34});
}

void draw_answers(ShapeSketch& sketch, const OwnShapes& scene, Vec2 from) {
    const std::vector<double> typed = numbers_in(scene.own_answer.normal);
    if (typed.size() == 2) sketch.arrow(from, {typed[0], typed[1]}, 92, their_color, "yours");
    sketch.arrow(from, scene.result()->collision.normal, 48, our_color,
                 typed.size() == 2 ? "ours" : "normal");
}

void draw_contact(ShapeSketch& sketch, const OwnShapes& scene) {
    const Collider& a = *scene.of_pair(0)->collider;
    const Collider& b = *scene.of_pair(1)->collider;
    const Collision& collision = scene.result()->collision;
    if (collision.overlaps()) {
        const Transform parted{b.transform().position + collision.normal * collision.depth,
                               b.transform().angle};
        sketch.shape(b.placed(parted), {second_color.faded(0.45), 0, 1.2});
    }
    sketch.measure(collision);
    if (collision.depth < 0) return;
    if (a.part_count() + b.part_count() == 2) {
        for (const Manifold::Point& point : manifold(a.part(0), b.part(0)).points)
            sketch.dot(point.at, theme::text, 3.5);
    }
    draw_answers(sketch, scene, collision.on_first);
}

void draw_own_axes(ShapeSketch& sketch, const OwnShapes& scene) {
    const Collider& a = *scene.of_pair(0)->collider;
    const Collider& b = *scene.of_pair(1)->collider;
    const Collision& collision = scene.result()->collision;
    const Camera& camera = sketch.camera();
    TestedAxes tested = tested_axes(a, b, collision);
    for (AxisTest& each : tested.axes) {
        const auto scaled = [&](Interval shadow) {
            return Interval{shadow.from * camera.view.zoom, shadow.to * camera.view.zoom};
        };
        each = {camera.to_pixels(each.origin), camera.to_screen(each.axis), scaled(each.first),
                scaled(each.second)};
    }
    Bounds both = a.bounds();
    both.add(b.bounds());
    if (a.part_count() > 1) sketch.convex(a.part(collision.first_part), {first_color, 0.25, 1});
    if (b.part_count() > 1) sketch.convex(b.part(collision.second_part), {second_color, 0.25, 1});
    draw_axes(sketch.pixels(), tested, bounds_of(camera.to_pixels(both.min), camera.to_pixels(both.max)));
}

void draw_minkowski(ShapeSketch& sketch, const OwnShapes& scene) {
    const OwnShape& a = *scene.of_pair(0);
    const OwnShape& b = *scene.of_pair(1);
    const Vec2 top{sketch.pixels().view().size.x / 2, sketch.pixels().points(18)};
    if (a.collider->part_count() * b.collider->part_count() > most_minkowski_parts)
        return sketch.pixels().label(top, "These shapes have too many parts to draw their difference",
                                     theme::warning);
    // All outlines go under all insides, which leaves only the outer border.
    const std::vector<Geometry> parts = minkowski_difference(*a.collider, *b.collider);
    for (const Geometry& part : parts) sketch.convex({part.points, {}, part.radius}, {theme::motion, 0, 3.6});
    for (const Geometry& part : parts) {
        const bool is_flat = part.radius == 0 && part.points.size() < 3;
        if (!is_flat)
            sketch.convex({part.points, {}, part.radius}, {mix(theme::sky_top, theme::motion, 0.25), 1, 1});
    }
    const Collision& collision = scene.result()->collision;
    Collision from_origin = collision;
    from_origin.on_second = {};
    from_origin.on_first = collision.normal * collision.depth;
    sketch.measure(from_origin);
    sketch.label({}, "origin", theme::text,
                 sketch.camera().to_screen(collision.normal) * (collision.overlaps() ? -30 : 30));
    if (collision.depth >= 0) draw_answers(sketch, scene, from_origin.on_first);
    const Transform a_end = a.end.value_or(a.start());
    const Transform b_end = b.end.value_or(b.start());
    if (scene.result()->moves && a_end.angle == a.start().angle && b_end.angle == b.start().angle) {
        const Vec2 travel = (b_end.position - b.start().position) - (a_end.position - a.start().position);
        sketch.dashed({}, travel, second_color);
        if (const std::optional<FirstTouch>& touch = scene.result()->touch)
            sketch.dot(travel * touch->fraction, our_color, 4);
    }
    sketch.pixels().label(top, "Every move of the second shape after which it meets the first",
                          theme::text_dim);
}

}  // namespace

void draw_own_shapes(DisplayList& list, const OwnShapes& scene, const Camera& camera) {
    list.clear();
    ShapeSketch sketch(list, camera);
    sketch.backdrop();
    const std::optional<PairResult>& result = scene.result();
    if (result && scene.picture() == OwnShapes::Picture::minkowski) {
        draw_minkowski(sketch, scene);
        return sketch.legend();
    }
    for (const OwnShape& shape : scene.shapes()) draw_own_shape(sketch, scene, shape);
    if (result && !scene.is_in_doubt()) {
        if (scene.picture() == OwnShapes::Picture::axes) draw_own_axes(sketch, scene);
        if (result->touch && !result->touch->starts_inside) {
            draw_first_touch(sketch, scene, *result->touch);
        } else {
            draw_contact(sketch, scene);
        }
    }
    draw_names(sketch, scene);
    sketch.legend();
}

}  // namespace moonbeam::editor
