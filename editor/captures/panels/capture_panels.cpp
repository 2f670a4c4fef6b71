#include "editor/captures/panels/capture_panels.hpp"

#include "editor/shapes/panels/shape_canvas.hpp"
#include "editor/toolkit/painter.hpp"

namespace moonbeam::ui {
namespace {

// The other open captures are offered first, because the samples have no files to browse for.
void draw_compare_button(ViewerFrame& frame) {
    const std::vector<CaptureViewer*> open = frame.shell.all<CaptureViewer>();
    if (open.size() < 2) return action_button(frame, ActionId::compare_captures);
    if (ImGui::Button("Compare…")) ImGui::OpenPopup("compare");
    tooltip(frame.action(ActionId::compare_captures).help);
    if (!ImGui::BeginPopup("compare")) return;
    ImGui::Dummy({px(220), 0});
    for (std::size_t i = 0; i < open.size(); ++i) {
        if (open[i] == &frame.page || !row(static_cast<int>(i), open[i]->source().name(), false)) continue;
        frame.later_in_page([other = std::static_pointer_cast<CaptureViewer>(open[i]->shared_from_this())](
                                CaptureViewer& viewer) { viewer.compare_with(other->source().another()); });
        ImGui::CloseCurrentPopup();
    }
    if (ImGui::Selectable("Another file…")) frame.later(frame.action(ActionId::compare_captures));
    ImGui::EndPopup();
}

void draw_capture_toolbar(ViewerFrame& frame) {
    using enum ActionId;
    for (const auto& [id, label] : {std::pair{show_all_shapes, "Fit all"},
                                    {show_picked_shapes, "Fit picked"},
                                    {show_gap, "Zoom to the gap"},
                                    {flip_y, "y up"}}) {
        action_button(frame, id, label);
        ImGui::SameLine(0, px(id == flip_y ? 14 : 2));
    }
    draw_compare_button(frame);
}

// Gives the place under the pointer, for the status bar.
std::string draw_capture_canvas(ViewerFrame& frame, const Bounds& area) {
    if (area.size().x < 1 || area.size().y < 1) return {};
    const CaptureViewer& viewer = frame.page;
    const ShapeCanvasInput input = take_shape_canvas(frame, area);
    editor::Camera camera = viewer.camera;
    input.steer(camera, true);
    const Vec2 place = camera.to_world(input.pixel);
    const std::optional<ShapeNumber> hovered = input.hovered ? viewer.shape_at(place) : std::nullopt;
    if (input.does_anything() || camera.visible() != viewer.camera.visible())
        frame.later_in_page([input, hovered, keys = frame.modifiers](CaptureViewer& steered) {
            input.steer(steered.camera, true);
            if (!input.clicked) return;
            if ((keys.shift || keys.ctrl) && steered.picked()) return steered.pick(steered.picked(), hovered);
            steered.pick(hovered);
        });

    DisplayList list;
    draw_capture(list, viewer, camera, hovered);
    paint(*ImGui::GetWindowDrawList(), list, area);
    return input.hovered ? camera.place_text(place) : "";
}

}  // namespace

Layout lay_out_capture(const Layout& window, double scale) {
    Layout layout = with_sides(window, 210 * scale, 320 * scale, toolbar_height * scale);
    Bounds& canvas = layout.canvas;
    const double plots_top = canvas.max.y - std::round(std::min(116 * scale, canvas.size().y / 4));
    canvas.max.y = layout.left.max.y = plots_top - std::round(timeline_height * scale);
    layout.timeline = {{0, canvas.max.y}, {canvas.max.x, plots_top}};
    layout.bottom = {{0, plots_top}, {canvas.max.x, layout.body.max.y}};
    return layout;
}

Status draw_capture_page(ViewerFrame frame, const Layout& window, CaptureLists& lists) {
    const Layout layout = lay_out_capture(window, frame.scale);
    region(
        "capture lists", layout.left, panel_color, [&] { draw_capture_lists(frame, lists); }, unscrolled);
    control_bar("capture toolbar", layout.toolbar, panel_color, 420, [&] { draw_capture_toolbar(frame); });
    control_bar("capture timeline", layout.timeline, bar_color, 420, [&] { draw_capture_timeline(frame); });
    region(
        "capture plots", layout.bottom, panel_color, [&] { draw_capture_plots(frame); }, unscrolled);
    region("capture details", layout.right, panel_color, [&] { draw_capture_details(frame); });
    return {
        "Click: pick a shape · Shift-click: and a second · Drag: pan · Wheel: zoom · Arrows: step · N: next "
        "finding",
        draw_capture_canvas(frame, layout.canvas)};
}

}  // namespace moonbeam::ui
