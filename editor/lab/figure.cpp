#include "editor/lab/figure.hpp"

namespace moonbeam::editor {

Outline Figure::outline() const {
    if (form == Form::circle) return {{points[1]}, true, make_arc(points[0], circle().radius, 0, 360)};
    if (form == Form::box)
        return {{points[0], {points[1].x, points[0].y}, points[1], {points[0].x, points[1].y}}, true};
    return {points, form == Form::polygon};
}

void draw_figure(Sketch& sketch, const Outline& outline, Rgba color) {
    if (outline.closed) sketch.fill(sketch.smoothed(outline).points, color.faded(0.18));
    sketch.stroke(outline, color, sketch.points(2));
}

}  // namespace moonbeam::editor
