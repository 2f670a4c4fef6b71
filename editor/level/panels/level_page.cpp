#include "editor/level/panels/level_page.hpp"

#include <fmt/format.h>

#include "editor/level/commands/forms.hpp"
#include "editor/level/commands/offers.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/pack/share_preview.hpp"
#include "editor/level/view/canvas_events.hpp"
#include "editor/level/view/verdicts.hpp"
#include "editor/shell/panels/dialogs.hpp"

namespace moonbeam::ui {
namespace {

using editor::BottomPanel;
using editor::Settings;

// A strip along a panel's inner edge that sets the panel's size. `far_side` is where its outer edge is.
void splitter(Frame& frame, const char* name, const Bounds& strip, double Vec2::*axis, double far_side,
              double Settings::*size) {
    region(
        name, strip, panel_color,
        [&] {
            ImGui::SetCursorScreenPos(to_imgui(strip.min));
            ImGui::InvisibleButton("##grip", to_imgui(strip.size()));
            if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
                ImGui::SetMouseCursor(axis == &Vec2::x ? ImGuiMouseCursor_ResizeEW
                                                       : ImGuiMouseCursor_ResizeNS);
            }
            if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0)) return;
            const double points = std::clamp(
                std::round(std::abs(from_imgui(ImGui::GetMousePos()).*axis - far_side) / frame.scale), 0.0,
                4000.0);
            frame.later([=](Shell& shell) { shell.settings.*size = points; });
        },
        ImGuiWindowFlags_NoScrollbar);
}

void draw_splitters(Frame& frame, const Layout& layout) {
    const double grip = std::round(5 * frame.scale);
    const Bounds& left = layout.left;
    const Bounds& right = layout.right;
    const Bounds& bottom = layout.bottom;
    splitter(frame, "left edge", {{left.max.x - grip, left.min.y}, left.max}, &Vec2::x, 0,
             &Settings::left_width);
    splitter(frame, "right edge", {right.min, {right.min.x + grip, right.max.y}}, &Vec2::x, right.max.x,
             &Settings::right_width);
    splitter(frame, "bottom edge", {bottom.min, {bottom.max.x, bottom.min.y + grip}}, &Vec2::y, bottom.max.y,
             &Settings::bottom_height);
}

Layout layout_for(const LevelFrame& frame, const Layout& window) {
    return lay_out_level(window, frame.scale, frame.shell.settings, frame.tab().playtest != nullptr,
                         frame.tab().has_timeline(), frame.tab().canvas.step_lanes());
}

std::string position_and_zoom(const editor::Canvas& canvas) {
    const View& view = canvas.camera.view;
    const int decimals = std::clamp(static_cast<int>(std::ceil(std::log10(view.zoom))), 0, 7);
    std::string zoom = fmt::format("{:.{}f}%", 100 * view.zoom / view.ui_scale, view.zoom < 0.02 ? 2 : 0);
    if (!canvas.pointer) return zoom;
    return fmt::format("{:.{}f}, {:.{}f}    {}", canvas.pointer->at.x, decimals, canvas.pointer->at.y,
                       decimals, zoom);
}

}  // namespace

Layout lay_out_level(Layout layout, double scale, const editor::Settings& settings, bool playing,
                     bool has_timeline, std::optional<std::size_t> step_lanes) {
    const auto pixels = [scale](double points) { return std::round(points * scale); };
    const auto panel = [&](double wanted, double least, double room) {
        return playing ? 0 : std::min(pixels(std::max(wanted, least)), std::floor(room));
    };
    const Vec2 window = layout.status.max;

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
    // In a low window, the lanes give way to the canvas.
    const double track = step_lanes ? std::clamp(body.size().y / scale * 0.19, step_track_height(0),
                                                 step_track_height(*step_lanes))
                                    : 0;
    layout.timeline = {{left, bottom - pixels(has_timeline ? timeline_height + track : 0)}, {middle, bottom}};
    layout.canvas = {{left, layout.toolbar.max.y}, {middle, layout.timeline.min.y}};
    layout.bottom = {{left, bottom}, {middle, body.max.y}};
    return layout;
}

LevelPanels::LevelPanels(LevelEditor& editor)
    : editor_(editor),
      bottom_{{BottomPanel::problems, "Problems", draw_problems},
              {BottomPanel::light, "Light", make_light_panel()},
              {BottomPanel::bodies, "Bodies", make_bodies_panel()},
              {BottomPanel::history, "History", draw_history},
              {BottomPanel::pack, "Pack", draw_pack},
              {BottomPanel::plays, "Plays", draw_plays}} {}

// It is chosen from a row of buttons, or from a list where those would leave no room for its own controls.
void LevelPanels::draw_bottom(LevelFrame& frame) {
    const std::size_t problems = editor::LevelProblems(frame.editor).size();
    const auto title_of = [&](const BottomRow& each) {
        return each.panel == BottomPanel::problems && problems > 0
                   ? fmt::format("{} ({})", each.title, problems)
                   : each.title;
    };
    const BottomRow& shown = *std::ranges::find(bottom_, frame.editor.bottom_panel, &BottomRow::panel);
    constexpr float button_width = 60;
    constexpr float controls_width = 140;
    const bool has_room =
        ImGui::GetWindowWidth() > px(button_width * static_cast<float>(bottom_.size()) + controls_width);
    if (!has_room) ImGui::SetNextItemWidth(std::min(px(124), ImGui::GetWindowWidth() / 2));
    if (has_room || ImGui::BeginCombo("##panel", title_of(shown).c_str())) {
        for (const BottomRow& each : bottom_) {
            const std::string label = title_of(each) + "###" + each.title;
            if (has_room ? toggle_button(label.c_str(), &each == &shown)
                         : ImGui::Selectable(label.c_str(), &each == &shown))
                frame.later([chosen = each.panel](LevelEditor& levels) { levels.bottom_panel = chosen; });
            if (has_room) ImGui::SameLine(0, px(2));
        }
        if (!has_room) ImGui::EndCombo();
    }
    ImGui::SameLine(0, px(8));
    shown.draw(frame);
}

void LevelPanels::take_input(const Frame& shared, const Layout& window) {
    LevelFrame frame(shared, editor_);
    canvas_.take_input(frame, editor_, layout_for(frame, window).canvas);
}

Status LevelPanels::draw(const Frame& shared, const Layout& window) {
    LevelFrame frame(shared, editor_);
    const Layout layout = layout_for(frame, window);
    control_bar("toolbar", layout.toolbar, panel_color, frame.tab().playtest ? 560.0F : 330.0F,
                [&] { draw_toolbar(frame); });
    region("left", layout.left, panel_color, [&] {
        draw_palette(frame);
        objects_(frame);
    });
    control_bar("timeline", layout.timeline, bar_color, 330, [&] { draw_timeline(frame); });
    region("right", layout.right, panel_color, [&] { draw_inspector(frame); });
    region("solver", layout.solver, bar_color, [&] { draw_solver(frame); });
    region(
        "bottom", layout.bottom, panel_color, [&] { draw_bottom(frame); }, unscrolled);
    if (!frame.tab().playtest) draw_splitters(frame, layout);
    // Last, because the panels may point at a place on it.
    canvas_.draw(frame, layout.canvas);
    if (frame.shell.settings.show_frame_time) frame_times.draw(layout.canvas);
    return {canvas_hint(frame.editor), position_and_zoom(frame.tab().canvas)};
}

bool LevelPanels::draw_modal(const Frame& shared) {
    LevelFrame frame(shared, editor_);
    const editor::Modals& modals = frame.shell.modals;
    const auto* prompt = modals.shown<editor::Prompt>();
    if (const auto preview =
            prompt != nullptr ? std::dynamic_pointer_cast<editor::SharePreview>(prompt->details) : nullptr) {
        draw_prompt(frame, *prompt, [&] { draw_share_preview(frame, preview); });
    } else if (modals.shown<editor::OpenForm>() != nullptr) {
        form_(frame);
    } else if (modals.shown<editor::GalleryDialog>() != nullptr) {
        draw_gallery(frame);
    } else {
        return false;
    }
    return true;
}

}  // namespace moonbeam::ui
