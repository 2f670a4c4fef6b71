#include "editor/captures/capture_files.hpp"
#include "editor/captures/capture_picture.hpp"
#include "editor/captures/panels/capture_panels.hpp"
#include "editor/shapes/panels/shape_canvas.hpp"
#include "editor/toolkit/painter.hpp"

namespace moonbeam::ui {
namespace {

// The other open captures are offered first, because the samples have no files to browse for.
void draw_compare_button(Frame& frame) {
    const std::vector<std::shared_ptr<CaptureViewer>>& open = frame.editor.captures();
    if (open.size() < 2) return action_button(frame, ActionId::compare_captures);
    if (ImGui::Button("Compare…")) ImGui::OpenPopup("compare");
    tooltip(action_of(ActionId::compare_captures).help);
    if (!ImGui::BeginPopup("compare")) return;
    ImGui::Dummy({px(220), 0});
    for (std::size_t i = 0; i < open.size(); ++i) {
        if (open[i].get() == frame.editor.capture() ||
            !row(static_cast<int>(i), open[i]->source().name(), false))
            continue;
        later_in_capture(frame, [other = open[i]](CaptureViewer& viewer) {
            viewer.compare_with(other->source().another());
        });
        ImGui::CloseCurrentPopup();
    }
    if (ImGui::Selectable("Another file…")) frame.later(action_of(ActionId::compare_captures));
    ImGui::EndPopup();
}

}  // namespace

void draw_capture_toolbar(Frame& frame) {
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

void draw_capture_canvas(Frame& frame, const Bounds& area, double scale) {
    if (area.size().x < 1 || area.size().y < 1) return;
    const CaptureViewer& viewer = *frame.editor.capture();
    const ShapeCanvasInput input = take_shape_canvas(frame, area, scale);
    editor::Camera camera = viewer.camera;
    input.steer(camera, true);
    const Vec2 place = camera.to_world(input.pixel);
    const std::optional<ShapeNumber> hovered = input.hovered ? viewer.shape_at(place) : std::nullopt;
    if (input.does_anything() || camera.visible() != viewer.camera.visible())
        later_in_capture(frame, [input, hovered, keys = frame.modifiers](CaptureViewer& steered) {
            input.steer(steered.camera, true);
            if (!input.clicked) return;
            if ((keys.shift || keys.ctrl) && steered.picked()) return steered.pick(steered.picked(), hovered);
            steered.pick(hovered);
        });
    if (input.hovered) frame.pointer_place = camera.place_text(place);
    DisplayList list;
    draw_capture(list, viewer, camera, hovered);
    paint(*ImGui::GetWindowDrawList(), list, area);
}

}  // namespace moonbeam::ui
