#include "editor/lab/lab_scene.hpp"

#include "core/draw/object_art.hpp"

namespace moonbeam::editor {

Outline Figure::outline() const {
    if (form == Form::circle) return {{points[1]}, true, make_arc(points[0], circle().radius, 0, 360)};
    if (form == Form::box)
        return {{points[0], {points[1].x, points[0].y}, points[1], {points[0].x, points[1].y}}, true};
    return {points, form == Form::polygon};
}

void LabScene::press(const Pointer& pointer, const View& view) {
    const double reach = view.points(pick_radius + 2);
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const Outline outline = figures[i].outline();
        if (distance(outline, pointer.at) <= reach || encloses(outline, pointer.at))
            grab_ = {i, std::nullopt, pointer.at, figures[i].points};
    }
    for (std::size_t i = 0; i < figures.size(); ++i) {
        for (std::size_t point = figures[i].form == Figure::Form::circle ? 1 : 0;
             point < figures[i].points.size(); ++point) {
            if (distance(figures[i].points[point], pointer.at) <= reach)
                grab_ = {i, point, pointer.at, figures[i].points};
        }
    }
}

// Round numbers make the exact cases, such as touching, easy to reach.
void LabScene::move(const Pointer& pointer) {
    if (!grab_) return;
    const double step = pointer.keys.ctrl ? 0.5 : 5;
    const Vec2 dragged = (lab_area.nearest_to(pointer.at) - grab_->from) / step;
    const Vec2 shift = Vec2{std::round(dragged.x), std::round(dragged.y)} * step;
    for (std::size_t i = 0; i < grab_->start.size(); ++i) {
        if (grab_->point.value_or(i) == i) figures[grab_->figure].points[i] = grab_->start[i] + shift;
    }
}

void LabScene::draw_grips(Sketch& sketch) const {
    constexpr std::size_t most_with_grips = 12;
    for (std::size_t i = 0; figures.size() <= most_with_grips && i < figures.size(); ++i) {
        for (const Vec2 point :
             std::span(figures[i].points).subspan(figures[i].form == Figure::Form::circle ? 1 : 0)) {
            sketch.disc(point, sketch.points(5), theme::surround);
            sketch.disc(point, sketch.points(3.8), theme::text);
        }
    }
}

}  // namespace moonbeam::editor
