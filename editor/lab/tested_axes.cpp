#include "editor/lab/tested_axes.hpp"

#include <fmt/core.h>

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

}  // namespace moonbeam::editor
