#include "editor/shell/panels/layout.hpp"

namespace moonbeam::ui {
namespace {

constexpr double toolbar_height = 40;
constexpr double timeline_height = 32;

// The sizes are pixels. In a narrow window, the sides leave the canvas its share.
Layout with_sides(Layout layout, double left, double right, double toolbar) {
    const Bounds body = layout.body;
    const double share = std::min(1.0, 0.56 * body.max.x / (left + right));
    layout.left = {body.min, {std::round(left * share), body.max.y}};
    layout.right = {{body.max.x - std::round(right * share), body.min.y}, body.max};
    layout.toolbar = {{layout.left.max.x, body.min.y},
                      {layout.right.min.x, body.min.y + std::round(toolbar)}};
    layout.canvas = {{layout.left.max.x, layout.toolbar.max.y}, {layout.right.min.x, body.max.y}};
    return layout;
}

}  // namespace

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
    // The canvas comes first, but even in a low window the bottom panel can show a few rows.
    const double bottom_room =
        std::max(std::min(pixels(150), 0.4 * body.size().y), body.size().y - pixels(320));
    const double bottom = body.max.y - panel(settings.bottom_height, 34, bottom_room);
    layout.left = {body.min, {left, body.max.y}};
    const double middle = right - (settings.show_solver ? panel(290, 0, window.x * 0.23) : 0);
    layout.right = {{right, body.min.y}, body.max};
    layout.toolbar = {{left, body.min.y}, {right, body.min.y + pixels(toolbar_height)}};
    layout.solver = {{middle, layout.toolbar.max.y}, {right, body.max.y}};
    layout.timeline = {{left, bottom - pixels(has_timeline ? timeline_height : 0)}, {middle, bottom}};
    layout.canvas = {{left, layout.toolbar.max.y}, {middle, layout.timeline.min.y}};
    layout.bottom = {{left, bottom}, {middle, body.max.y}};
    return layout;
}

Layout lay_out_lab(Layout layout, double scale) {
    return with_sides(layout, 170 * scale, 350 * scale, 0);
}

Layout lay_out_own_shapes(Layout layout, double scale) {
    return with_sides(layout, 300 * scale, 320 * scale, toolbar_height * scale);
}

Layout lay_out_capture(Layout layout, double scale) {
    layout = with_sides(layout, 210 * scale, 320 * scale, toolbar_height * scale);
    Bounds& canvas = layout.canvas;
    const double plots_top = canvas.max.y - std::round(std::min(116 * scale, canvas.size().y / 4));
    canvas.max.y = layout.left.max.y = plots_top - std::round(timeline_height * scale);
    layout.timeline = {{0, canvas.max.y}, {canvas.max.x, plots_top}};
    layout.bottom = {{0, plots_top}, {canvas.max.x, layout.body.max.y}};
    return layout;
}

}  // namespace moonbeam::ui
