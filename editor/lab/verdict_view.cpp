#include "editor/lab/verdict_view.hpp"

#include <fmt/core.h>

#include "editor/lab/case_text.hpp"

namespace moonbeam::editor {
namespace {

constexpr std::size_t most_axes_shown = 16;

bool is_parallel(Vec2 a, Vec2 b) {
    return std::abs(cross(a, b)) < 1e-12;
}

// `tested` is in the scene's units. Its line is set to one side, clear of the shapes.
void draw_axis(Sketch& sketch, const AxisTest& tested, const Bounds& shapes, std::size_t number,
               bool decides) {
    const Vec2 side = left_of(tested.axis);
    const double clear =
        std::min(290.0, length(shapes.size()) / 2 + 30) + 12 * static_cast<double>(number % 3);
    const Vec2 base = tested.origin + side * (dot(shapes.centre() - tested.origin, side) + clear);
    const auto at = [&](double along, double aside = 0) {
        return base + tested.axis * along + side * sketch.points(aside);
    };
    Sketch pen = sketch.faded(decides ? 1 : 0.45);
    const Interval both{std::min(tested.first.from, tested.second.from) - 20,
                        std::max(tested.first.to, tested.second.to) + 20};
    pen.line(at(both.from), at(both.to), theme::text_dim, sketch.points(1));
    pen.line(at(tested.first.from, -3), at(tested.first.to, -3), first_color, sketch.points(4));
    pen.line(at(tested.second.from, 3), at(tested.second.to, 3), second_color, sketch.points(4));
    pen.text(at(both.to + 12), std::to_string(number), theme::text, sketch.points(15));
    if (!decides) return;
    const bool forwards = tested.separation().normal == tested.axis;
    const Interval between = forwards ? Interval{tested.first.to, tested.second.from}
                                      : Interval{tested.first.from, tested.second.to};
    const Rgba color = verdict_of(tested.separation()).color;
    pen.line(at(between.from, 10), at(between.to, 10), color, sketch.points(4));
    for (const double end : {between.from, between.to})
        pen.dashed(at(end, 12), at(end) - side * (2 * clear), color.faded(0.7), sketch.points(1));
}

}  // namespace

void draw_translation(Sketch& sketch, Outline second, Vec2 from, const Separation& found) {
    if (!found.overlaps()) return;
    const Vec2 move = found.normal * found.depth;
    for (Vec2& point : second.points) point = point + move;
    if (second.arc) second.arc->centre = second.arc->centre + move;
    sketch.stroke(second, second_color.faded(0.45), sketch.points(1.2));
    sketch.arrow(from, from + move, theme::error, sketch.points(2.2));
}

TestedAxes tested_axes(const Collider& a, const Collider& b, const Collision& collision) {
    std::vector<AxisTest> steps;
    const Vec2 normal = separation(a.part(collision.first_part), b.part(collision.second_part), steps).normal;
    TestedAxes tested;
    for (const AxisTest& step : steps) {
        const bool decides = is_parallel(step.axis, normal);
        if ((tested.axes.size() >= most_axes_shown && !decides) ||
            std::ranges::any_of(tested.axes,
                                [&](const AxisTest& kept) { return is_parallel(kept.axis, step.axis); }))
            continue;
        if (decides) tested.deciding = tested.axes.size();
        tested.axes.push_back(step);
    }
    return tested;
}

void draw_axes(Sketch& sketch, const TestedAxes& tested, const Bounds& shapes) {
    for (std::size_t i = 0; i < tested.axes.size(); ++i)
        draw_axis(sketch, tested.axes[i], shapes, i + 1, tested.deciding == i);
}

std::vector<Reading> axis_readings(const TestedAxes& tested) {
    std::vector<Reading> rows;
    for (std::size_t i = 0; i < tested.axes.size(); ++i) {
        const Separation along = tested.axes[i].separation();
        rows.push_back({fmt::format("Axis {}", i + 1),
                        fmt::format("{} {:.4g} on {}", along.depth < 0 ? "gap" : "depth",
                                    std::abs(along.depth), short_text(tested.axes[i].axis)),
                        tested.deciding == i ? verdict_of(along).color : theme::text_dim});
    }
    return rows;
}

AxesView::AxesView(Outline first, Outline second)
    : outlines_{std::move(first), std::move(second)},
      colliders_{Collider::of(outlines_[0]), Collider::of(outlines_[1])} {
    if (!colliders_[0] || !colliders_[1]) return;
    collision_ = collide(*colliders_[0], *colliders_[1]);
    tested_ = tested_axes(*colliders_[0], *colliders_[1], *collision_);
}

void AxesView::draw(Sketch& sketch) const {
    Bounds shapes;
    for (std::size_t i = 0; i < 2; ++i) {
        const Rgba color = !colliders_[i] ? theme::error : i == 0 ? first_color : second_color;
        draw_figure(sketch, outlines_[i], color);
        shapes.add(bounds_of(outlines_[i]));
        if (!colliders_[i])
            sketch.ring(colliders_[i].error().where, sketch.points(10), theme::error, sketch.points(2));
        for (std::size_t part = 0;
             collision_ && colliders_[i]->part_count() > 1 && part < colliders_[i]->part_count(); ++part) {
            const std::span<const Vec2> corners = colliders_[i]->part(part).points;
            const Outline piece{{corners.begin(), corners.end()}, true};
            sketch.stroke(piece, color.faded(0.5), sketch.points(1));
            if (part == (i == 0 ? collision_->first_part : collision_->second_part))
                sketch.fill(piece.points, color.faded(0.25));
        }
    }
    if (!collision_) return;
    draw_axes(sketch, tested_, shapes);
    draw_translation(sketch, outlines_[1], colliders_[1]->bounds().centre(), *collision_);
}

std::vector<Reading> AxesView::readings() const {
    std::vector<Reading> rows;
    for (std::size_t i = 0; i < 2; ++i) {
        const std::string name = i == 0 ? "Shape A" : "Shape B";
        if (!colliders_[i]) {
            const PolygonFault& fault = colliders_[i].error();
            rows.push_back({name, fmt::format("{} at {}", describe(fault.cause), short_text(fault.where)),
                            theme::error});
        } else if (colliders_[i]->part_count() > 1) {
            rows.push_back({name, fmt::format("concave: {} convex parts. The axes are those of the shaded "
                                              "one, and the move frees them all.",
                                              colliders_[i]->part_count())});
        }
    }
    if (!collision_) {
        rows.push_back({"Verdict", "none, for an invalid shape", theme::text_dim});
        return rows;
    }
    rows.insert(rows.begin(), verdict_of(*collision_));
    rows.push_back(
        {collision_->depth < 0 ? "Gap" : "Depth", fmt::format("{:.4g}", std::abs(collision_->depth))});
    rows.push_back({"Normal", short_text(collision_->normal)});
    if (collision_->overlaps())
        rows.push_back({"Move B by", short_text(collision_->normal * collision_->depth)});
    std::ranges::move(axis_readings(tested_), std::back_inserter(rows));
    return rows;
}

std::string AxesView::test_case() const {
    constexpr std::string_view header = "core/collision/collider.hpp";
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < 2; ++i) {
        const Outline& outline = outlines_[i];
        if (!colliders_[i])
            return doctest_case(
                "the polygon is invalid", header,
                {fmt::format("CHECK(polygon_fault(Polygon{}).has_value());", code_of(outline.points))});
        lines.push_back(fmt::format(
            "const Collider {} = {};", "ab"[i],
            outline.arc
                ? fmt::format("Collider::circle({}, {})", code_of(outline.arc->centre), outline.arc->radius)
                : fmt::format("Collider::polygon({}).value()", code_of(outline.points))));
    }
    return separation_case(header, lines, "collide(a, b)", collision_.value_or(Collision{}));
}

}  // namespace moonbeam::editor
