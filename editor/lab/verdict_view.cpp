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

std::string short_text(Vec2 point) {
    return fmt::format("({:.5g}, {:.5g})", point.x + 0.0, point.y + 0.0);
}

Reading verdict_of(const Separation& found) {
    if (found.overlaps()) return {"Verdict", "they overlap", theme::error};
    return found.depth == 0 ? Reading{"Verdict", "they just touch", theme::warning}
                            : Reading{"Verdict", "they are apart", theme::player};
}

void draw_translation(Sketch& sketch, Outline second, Vec2 from, const Separation& found) {
    if (!found.overlaps()) return;
    const Vec2 move = found.normal * found.depth;
    for (Vec2& point : second.points) point = point + move;
    if (second.arc) second.arc->centre = second.arc->centre + move;
    sketch.stroke(second, second_color.faded(0.45), sketch.points(1.2));
    sketch.arrow(from, from + move, theme::error, sketch.points(2.2));
}

AxesView::AxesView(Outline first, Outline second)
    : outlines_{std::move(first), std::move(second)},
      colliders_{Collider::of(outlines_[0]), Collider::of(outlines_[1])} {
    if (!colliders_[0] || !colliders_[1]) return;
    collision_ = collide(*colliders_[0], *colliders_[1]);
    std::vector<AxisTest> steps;
    separation(colliders_[0]->part(collision_->first_part), colliders_[1]->part(collision_->second_part),
               steps);
    for (const AxisTest& step : steps) {
        const bool repeats = std::ranges::any_of(
            axes_, [&](const AxisTest& kept) { return is_parallel(kept.axis, step.axis); });
        if (!repeats && (axes_.size() < most_axes_shown || is_parallel(step.axis, collision_->normal)))
            axes_.push_back(step);
    }
}

void AxesView::draw(Sketch& sketch, std::optional<Bounds> shown) const {
    const double extent = shown ? length(shown->size()) : 0;
    const double scale = extent > 0 ? 420 / extent : 1;
    const auto place = [&](Vec2 point) {
        return shown ? (point - shown->centre()) * scale + lab_area.centre() : point;
    };
    const auto placed = [&](Outline outline) {
        std::ranges::transform(outline.points, outline.points.begin(), place);
        if (outline.arc)
            outline.arc =
                make_arc(place(outline.arc->centre), std::max(1.0, outline.arc->radius * scale), 0, 360);
        return outline;
    };
    Bounds shapes;
    for (std::size_t i = 0; i < 2; ++i) {
        const Rgba color = !colliders_[i] ? theme::error : i == 0 ? first_color : second_color;
        draw_figure(sketch, placed(outlines_[i]), color);
        shapes.add(bounds_of(placed(outlines_[i])));
        if (!colliders_[i])
            sketch.ring(place(colliders_[i].error().where), sketch.points(10), theme::error,
                        sketch.points(2));
        for (std::size_t part = 0;
             collision_ && colliders_[i]->part_count() > 1 && part < colliders_[i]->part_count(); ++part) {
            const std::span<const Vec2> corners = colliders_[i]->part(part).points;
            const Outline piece = placed({{corners.begin(), corners.end()}, true});
            sketch.stroke(piece, color.faded(0.5), sketch.points(1));
            if (part == (i == 0 ? collision_->first_part : collision_->second_part))
                sketch.fill(piece.points, color.faded(0.25));
        }
    }
    if (!collision_) return;
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        const AxisTest& real = axes_[i];
        draw_axis(sketch,
                  {place(real.origin),
                   real.axis,
                   {real.first.from * scale, real.first.to * scale},
                   {real.second.from * scale, real.second.to * scale}},
                  shapes, i + 1, is_parallel(real.axis, collision_->normal));
    }
    draw_translation(sketch, placed(outlines_[1]), place(colliders_[1]->bounds().centre()),
                     {collision_->depth * scale, collision_->normal});
}

std::vector<Reading> AxesView::readings(bool every_digit) const {
    const auto number = [&](double value) {
        return every_digit ? fmt::format("{}", value + 0.0) : fmt::format("{:.4g}", value + 0.0);
    };
    const auto pair = [&](Vec2 v) {
        return every_digit ? fmt::format("x {}\ny {}", number(v.x), number(v.y)) : short_text(v);
    };
    std::vector<Reading> rows;
    for (std::size_t i = 0; i < 2; ++i) {
        const std::string name = i == 0 ? "Shape A" : "Shape B";
        if (!colliders_[i]) {
            rows.push_back({name,
                            fmt::format("{} at {}", describe(colliders_[i].error().cause),
                                        fmt::format("({}, {})", number(colliders_[i].error().where.x),
                                                    number(colliders_[i].error().where.y))),
                            theme::error});
        } else if (colliders_[i]->part_count() > 1) {
            rows.push_back({name, fmt::format("concave: {} convex parts; the shaded one decides",
                                              colliders_[i]->part_count())});
        }
    }
    if (!collision_) {
        rows.push_back({"Verdict", "none, for an invalid shape", theme::text_dim});
        return rows;
    }
    rows.insert(rows.begin(), verdict_of(*collision_));
    rows.push_back({collision_->depth < 0 ? "Gap" : "Depth", number(std::abs(collision_->depth))});
    rows.push_back({"Normal", pair(collision_->normal)});
    if (collision_->overlaps()) rows.push_back({"Move B by", pair(collision_->normal * collision_->depth)});
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        const Separation along = axes_[i].separation();
        rows.push_back(
            {fmt::format("Axis {}", i + 1),
             fmt::format("{} {}{}{}", along.depth < 0 ? "gap" : "depth", number(std::abs(along.depth)),
                         every_digit ? "\n" : " on ", pair(axes_[i].axis)),
             is_parallel(along.normal, collision_->normal) ? verdict_of(along).color : theme::text_dim});
    }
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
