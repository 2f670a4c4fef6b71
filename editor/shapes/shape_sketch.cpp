#include "editor/shapes/shape_sketch.hpp"

#include <fmt/core.h>

#include "core/collision/convex_gap.hpp"
#include "core/collision/manifold.hpp"
#include "core/io/text.hpp"

namespace moonbeam::editor {
namespace {

// In points, as `Sketch::label` draws it.
double half_width_of(std::string_view label) {
    return 5 + 3.4 * static_cast<double>(label.size());
}

}  // namespace

double ShapeSketch::grid_step() const {
    constexpr double least_points_apart = 50;
    const double least = camera_.view.points(least_points_apart);
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (power * multiple >= least) return power * multiple;
    }
    return 10 * power;
}

void ShapeSketch::backdrop() {
    pixels_.fill(pixels_.view().visible(), theme::sky_top);
    const Bounds visible = camera_.visible();
    const double step = grid_step();
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
        const double first = std::ceil(visible.min.*axis / step);
        for (int i = 0; i * step <= visible.size().*axis; ++i) {
            Segment across{{}, pixels_.view().size};
            const double place = (first + i) * step;
            across.a.*axis = across.b.*axis = std::round(camera_.to_pixels({place, place}).*axis);
            pixels_.line(across.a, across.b, theme::grid.faded(place == 0 ? 0.3 : 0.08), pixels_.points(1));
        }
    }
}

void ShapeSketch::legend() {
    const double unit = pixels_.points(1);
    const Vec2 corner{14 * unit, pixels_.view().size.y - 14 * unit};
    const double step = grid_step();
    const Vec2 bar_end = corner + Vec2{step * camera_.view.zoom, 0};
    pixels_.fill(Bounds{corner - Vec2{8, 26} * unit,
                        Vec2{std::max(bar_end.x, 140 * unit), corner.y} + Vec2{8, 8} * unit},
                 theme::surround.faded(0.8));
    pixels_.line(corner, bar_end, theme::text_dim, 1.5 * unit);
    for (const Vec2 end : {corner, bar_end})
        pixels_.line(end, end - Vec2{0, 5 * unit}, theme::text_dim, 1.5 * unit);
    pixels_.text(corner - Vec2{0, 15 * unit},
                 fmt::format("{:g}  ·  y runs {}", step, camera_.y_up ? "up" : "down"), theme::text_dim,
                 14 * unit, 0);
}

void ShapeSketch::paint(const Outline& in_pixels, const ShapeStyle& style) {
    const Bounds area = bounds_of(in_pixels.points);
    if (length(area.size()) < pixels_.points(3))
        return pixels_.disc(area.centre(), pixels_.points(1.8), style.color);
    if (in_pixels.closed && style.fill > 0) pixels_.fill(in_pixels.points, style.color.faded(style.fill));
    if (style.width > 0) pixels_.stroke(in_pixels, style.color, pixels_.points(style.width));
}

void ShapeSketch::outline(const Outline& outline, const ShapeStyle& style) {
    Outline in_pixels{{}, outline.closed};
    in_pixels.points.reserve(outline.points.size());
    for (const Vec2 point : outline.points) in_pixels.points.push_back(camera_.to_pixels(point));
    paint(in_pixels, style);
}

void ShapeSketch::convex(const Convex& shape, const ShapeStyle& style) {
    Polygon corners;
    for (const Vec2 point : shape.points) corners.push_back(camera_.to_pixels(point + shape.offset));
    const double radius = shape.radius * camera_.view.zoom;
    constexpr double least_pixels = 0.3;
    if (radius < least_pixels) return paint({corners, corners.size() > 2}, style);
    if (corners.size() == 1)
        return paint(pixels_.smoothed({{}, true, make_arc(corners[0], radius, 0, 360)}), style);
    if (signed_area(corners) < 0) std::ranges::reverse(corners);
    Outline rounded{{}, true};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 before = corners[(i + corners.size() - 1) % corners.size()];
        const double from = heading_of(left_of(corners[i] - before));
        const double sweep =
            std::abs(turn_between(from, heading_of(left_of(corners[(i + 1) % corners.size()] - corners[i]))));
        const Outline arc =
            pixels_.smoothed({{}, false, make_arc(corners[i], radius, from + sweep / 2, sweep)});
        rounded.points.insert(rounded.points.end(), arc.points.begin(), arc.points.end());
    }
    paint(rounded, style);
}

void ShapeSketch::shape(const Collider& shape, const ShapeStyle& style) {
    const Bounds near = camera_.visible().grown(camera_.view.points(4));
    if (!near.overlaps(shape.bounds())) return;
    if (shape.radius() == 0) return outline(shape.core(), style);
    shape.for_each_part_near(near, [&](std::size_t part) { convex(shape.part(part), style); });
}

void ShapeSketch::line(Vec2 from, Vec2 to, Rgba color, double width) {
    pixels_.line(camera_.to_pixels(from), camera_.to_pixels(to), color, pixels_.points(width));
}

void ShapeSketch::dashed(Vec2 from, Vec2 to, Rgba color) {
    pixels_.dashed(camera_.to_pixels(from), camera_.to_pixels(to), color, pixels_.points(1.2));
}

void ShapeSketch::dot(Vec2 at, Rgba color, double radius) {
    pixels_.disc(camera_.to_pixels(at), pixels_.points(radius), color);
}

void ShapeSketch::ring(Vec2 at, Rgba color) {
    pixels_.ring(camera_.to_pixels(at), pixels_.points(10), color, pixels_.points(2));
}

void ShapeSketch::arrow(Vec2 from, Vec2 direction, double size, Rgba color, std::string_view name) {
    const Vec2 along = camera_.to_screen(normalized(direction));
    if (along == Vec2{} || !is_finite(along)) return dot(from, color);
    const Vec2 start = camera_.to_pixels(from);
    pixels_.arrow(start, start + along * pixels_.points(size), color,
                  pixels_.points(name.empty() ? 1.5 : 2.4));
    const double half_name = 3 + half_width_of(name);
    if (!name.empty()) label(from, name, color, along * size + Vec2{along.x * half_name, along.y * 12});
}

void ShapeSketch::label(Vec2 at, std::string_view words, Rgba color, Vec2 offset) {
    constexpr std::size_t longest_label = 40;
    constexpr int most_nudges = 8;
    const std::string shown = printable(shortened(words, longest_label));
    const Vec2 half = Vec2{half_width_of(shown), 10} * pixels_.points(1);
    const Vec2 wanted = camera_.to_pixels(at) + offset * pixels_.points(1);
    Bounds plate{wanted - half, wanted + half};
    const auto is_in_the_way = [&](const Bounds& taken) { return taken.overlaps(plate.grown(-1)); };
    // One line up, one down, two up, and so on.
    for (int nudge = 1; nudge <= most_nudges && std::ranges::any_of(labels_, is_in_the_way); ++nudge) {
        const Vec2 shift{0, 2 * half.y * (nudge % 2 == 1 ? -nudge : nudge)};
        plate = {plate.min + shift, plate.max + shift};
    }
    labels_.push_back(plate);
    pixels_.label(plate.centre(), shown, color);
}

void ShapeSketch::name(const Collider& shape, std::string_view words, Rgba color) {
    constexpr double roomy_half_height = 40;
    constexpr double clear_above = 14;
    if (!camera_.visible().overlaps(shape.bounds())) return;
    const Bounds shown = shape.bounds().clipped_to(camera_.visible());
    if (shape.part_count() > 1)
        return label(nearest_point(shape.core(), shown.centre()), words, color, {0, -clear_above});
    const double half_height = shown.size().y / camera_.view.points(2);
    label(shown.centre(), words, color,
          {0, half_height < roomy_half_height ? -half_height - clear_above : -half_height / 3});
}

void ShapeSketch::measure(const Collision& collision) {
    constexpr double least_points_named = 24;
    const Rgba color = collision.overlaps() ? theme::error : theme::text;
    line(collision.on_first, collision.on_second, color, 1.6);
    dot(collision.on_first, color, 2.5);
    dot(collision.on_second, color, 2.5);
    if (std::abs(collision.depth) < camera_.view.points(least_points_named)) return;
    const std::string words =
        fmt::format("{} {:.6g}", collision.overlaps() ? "depth" : "gap", std::abs(collision.depth));
    const Vec2 aside = left_of(camera_.to_screen(collision.normal));
    label((collision.on_first + collision.on_second) / 2, words, color,
          {aside.x * (9 + half_width_of(words)), aside.y * 18});
}

Outline bare_outline(const Geometry& geometry, const Transform& transform) {
    Outline outline{geometry.points, !geometry.chain};
    outline.change_corners([&](Vec2 point) { return transform.apply(point); });
    return outline;
}

Vec2 meeting_place(const Collider& a, const Collider& b, const Collision& collision) {
    if (a.part_count() + b.part_count() > 2) return (collision.on_first + collision.on_second) / 2;
    const Manifold touch = manifold(a.part(0), b.part(0), std::abs(collision.depth) * 1.001);
    return (touch.points.front().at + touch.points.back().at) / 2;
}

bool is_under(const Collider& shape, Vec2 place, const Camera& camera) {
    const double reach = camera.view.points(5);
    return shape.bounds().grown(reach).contains(place) &&
           distance(shape, Collider::circle(place, 0)) <= reach;
}

}  // namespace moonbeam::editor
