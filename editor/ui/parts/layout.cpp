#include "editor/ui/parts/layout.hpp"

namespace moonbeam::ui {

Layout lay_out(Vec2 window, double scale, const editor::Settings& settings, bool playing, bool has_timeline) {
    const auto pixels = [scale](double points) { return std::round(points * scale); };
    const auto panel = [&](double wanted, double least, double room) {
        return playing ? 0 : std::min(pixels(std::max(wanted, least)), std::floor(room));
    };
    Layout layout;
    layout.tabs = {{0, pixels(26)}, {window.x, pixels(54)}};
    layout.status = {{0, window.y - pixels(26)}, window};
    layout.body = {{0, layout.tabs.max.y}, {window.x, layout.status.min.y}};

    const Bounds& body = layout.body;
    const double left = panel(settings.left_width, 150, window.x * 0.2);
    const double right = window.x - panel(settings.right_width, 220, window.x * 0.28);
    const double bottom =
        body.max.y - panel(settings.bottom_height, 34, std::max(pixels(40), body.size().y - pixels(320)));
    layout.left = {body.min, {left, body.max.y}};
    const double middle = right - (settings.show_solver ? panel(290, 0, window.x * 0.23) : 0);
    layout.right = {{right, body.min.y}, body.max};
    layout.toolbar = {{left, body.min.y}, {right, body.min.y + pixels(40)}};
    layout.solver = {{middle, layout.toolbar.max.y}, {right, body.max.y}};
    layout.timeline = {{left, bottom - pixels(has_timeline ? 32 : 0)}, {middle, bottom}};
    layout.canvas = {{left, layout.toolbar.max.y}, {middle, layout.timeline.min.y}};
    layout.bottom = {{left, bottom}, {middle, body.max.y}};
    return layout;
}

Layout lay_out_lab(Layout layout, double scale) {
    const Bounds body = layout.body;
    layout.left = {body.min, {std::round(std::min(170 * scale, body.max.x * 0.2)), body.max.y}};
    layout.right = {{body.max.x - std::round(std::min(350 * scale, body.max.x * 0.36)), body.min.y},
                    body.max};
    layout.canvas = {{layout.left.max.x, body.min.y}, {layout.right.min.x, body.max.y}};
    return layout;
}

}  // namespace moonbeam::ui
