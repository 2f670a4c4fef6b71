#include <fmt/core.h>

#include "core/play/session/board_frame.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/panels/level_page.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/level/view/canvas_events.hpp"
#include "editor/toolkit/painter.hpp"

namespace moonbeam::ui {
namespace {

constexpr const char* menu_name = "canvas menu";

void fit_view(Tab& tab, const Bounds& area, double scale) {
    View& view = tab.canvas.camera.view;
    // When the timeline comes or goes, only the bottom edge moves, and the level stays under the pointer.
    if (area.size().x == view.size.x) view.centre.y += (area.size().y - view.size.y) / 2 / view.zoom;
    tab.canvas.camera.resize(area.size(), scale);
    if (tab.canvas.camera.is_steered || tab.gesture) return;
    if (tab.playtest && tab.playtest->session().has_tray()) {
        view = BoardFrame::of(area, scale, tab.level().size, tray_height, false, {}).view;
    } else {
        view.fit(tab.level().bounds(), fit_margin);
    }
}

}  // namespace

void CanvasPanel::pan_and_zoom(const LevelFrame& frame, Tab& tab, Vec2 pixel, bool hovered) {
    const Wheel wheel = hovered ? wheel_of(frame) : Wheel{};
    const Vec2 shift = wheel.shift + (panning_ ? from_imgui(ImGui::GetIO().MouseDelta) : Vec2{});
    if (shift == Vec2{} && wheel.zoom_steps == 0) return;
    tab.canvas.camera.pan(shift);
    tab.canvas.camera.zoom_at(pixel, std::pow(1.2, wheel.zoom_steps));
}

void CanvasPanel::take_input(LevelFrame& frame, LevelEditor& editor, const Bounds& area) {
    if (area.size().x < 1 || area.size().y < 1) return;
    ImGui::SetCursorScreenPos(to_imgui(area.min));
    ImGui::InvisibleButton("canvas", to_imgui(area.size()),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    const bool hovered =
        ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && frame.shell.modals.empty();
    const bool left_pressed = hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    const bool right_pressed = hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right);
    if (left_pressed || right_pressed) {
        frame.fields.finish_typing();
        frame.fields.deliver(editor.shell);
    }
    Tab& tab = *editor.tab();
    fit_view(tab, area, frame.scale);

    const Vec2 pixel = from_imgui(ImGui::GetMousePos()) - area.min;
    pan_and_zoom(frame, tab, pixel, hovered);
    const bool pan_starts =
        (left_pressed && frame.space_held) || (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Middle));
    panning_ = pan_starts || (panning_ && (ImGui::IsMouseDown(ImGuiMouseButton_Middle) ||
                                           (!pressing_ && ImGui::IsMouseDown(ImGuiMouseButton_Left))));
    if (panning_ || (hovered && frame.space_held)) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (!hovered && !pressing_) {
        // A menu acts on the place where it was opened.
        if (!ImGui::IsPopupOpen(menu_name)) tab.canvas.pointer.reset();
        return;
    }

    const Vec2 at = ImGui::IsMousePosValid() ? tab.canvas.camera.view.to_level(pixel)
                                             : tab.canvas.pointer.value_or(Pointer{}).at;
    const Pointer pointer{at, frame.modifiers};
    if (left_pressed && !frame.space_held) {
        pressing_ = true;
        canvas_press(editor, pointer);
    } else if (pressing_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        pressing_ = false;
        canvas_release(editor, pointer);
    } else if (right_pressed) {
        if (canvas_wants_menu(editor, pointer)) ImGui::OpenPopup(menu_name);
    } else if (tab.canvas.pointer != pointer) {
        canvas_move(tab, pointer);
    }
}

void CanvasPanel::draw(LevelFrame& frame, const Bounds& area) {
    if (area.size().x < 1 || area.size().y < 1) return;
    draw_canvas(list_, frame.editor, frame.marked_spot);
    paint(*ImGui::GetWindowDrawList(), list_, area);
    if (ImGui::BeginPopup(menu_name)) {
        draw_context_menu(frame);
        ImGui::EndPopup();
    }
}

void draw_context_menu(LevelFrame& frame) {
    using enum ActionId;
    const auto items = [&](std::initializer_list<ActionId> ids, bool divided) {
        for (const ActionId id : ids) {
            if (!frame.action(id).enabled()) continue;
            if (std::exchange(divided, false)) ImGui::Separator();
            action_menu_item(frame, frame.action(id));
        }
    };
    items({cut, copy, paste, duplicate, remove}, false);
    if (frame.tab().selected().empty()) return items({select_all, fit_level, playtest}, true);
    items({leave_out, put_back}, true);
    items({ActionId::group, ungroup, make_prefab, edit_prefab, add_to_prefab, detach, select_similar}, true);
    items({aim, turn_right, flip_across, flip_down, reverse_sides, to_points, unite, subtract}, true);
    items({ActionId::rename, lock, hide}, true);
}

void FrameTimes::draw(const Bounds& canvas) const {
    constexpr double budget = 16;
    constexpr Bounds plot{{0, 0}, {180, 64}};
    const Vec2 corner{canvas.max.x - px(188), canvas.min.y + px(8)};
    picture({corner, corner + plot.max * px(1)}, plot, 1, [&](Sketch& sketch) {
        sketch.fill(plot, theme::surround.faded(0.9));
        for (std::size_t age = 0; age < recent_.size(); ++age) {
            const double took = recent_[(next_ + age) % recent_.size()];
            const double left = 2 * static_cast<double>(age);
            sketch.fill(Bounds{{left, plot.max.y - std::min(44.0, 2 * took)}, {left + 2, plot.max.y}},
                        took > budget ? theme::error : theme::player);
        }
        sketch.line({0, plot.max.y - 2 * budget}, {plot.max.x, plot.max.y - 2 * budget}, theme::warning, 1);
        sketch.text(
            {90, 10},
            fmt::format("{:.1f} ms, worst {:.1f}", recent_[(next_ + recent_.size() - 1) % recent_.size()],
                        std::ranges::max(recent_)),
            theme::text, 16);
    });
}

}  // namespace moonbeam::ui
