#include "editor/window/editor_ui.hpp"

#include <imgui_internal.h>

#include <chrono>

#include "editor/level/plays/playtesting.hpp"
#include "editor/level/view/level_problems.hpp"

namespace moonbeam::ui {
namespace {

using editor::BottomPanel;
using editor::Settings;

constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void region(const char* name, const Bounds& area, Rgba color, const std::function<void()>& draw,
            ImGuiWindowFlags flags = 0) {
    if (area.size().x < 1 || area.size().y < 1) return;
    ImGui::SetCursorScreenPos(to_imgui(area.min));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(color));
    const bool open = ImGui::BeginChild(name, to_imgui(area.size()), false,
                                        ImGuiWindowFlags_AlwaysUseWindowPadding | flags);
    ImGui::PopStyleColor();
    if (open) draw();
    ImGui::EndChild();
}

// One line of controls that needs `least_width` points. With less, a button at its end scrolls it sideways.
void control_bar(const char* name, Bounds area, Rgba color, float least_width,
                 const std::function<void()>& draw) {
    const float overflow = px(least_width) - static_cast<float>(area.size().x);
    if (overflow <= 0) return region(name, area, color, draw, unscrolled);
    if (area.size().y < 1) return;
    const float button = px(22);
    const Bounds end{{area.max.x - button, area.min.y}, area.max};
    area.max.x = end.min.x;
    const float farthest = overflow + button;
    float& scroll = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(name));
    const float shown = scroll = std::min(scroll, farthest);
    ImGui::SetCursorScreenPos(to_imgui(end.min));
    ImGui::PushID(name);
    if (ImGui::Button(shown < farthest ? "»###scroll" : "«###scroll", to_imgui(end.size())))
        scroll = shown < farthest ? shown + static_cast<float>(area.size().x) / 2 : 0;
    ImGui::PopID();
    tooltip("Show the rest of this bar");
    if (area.size().x < 1) return;
    ImGui::SetNextWindowContentSize({px(least_width) - 2 * ImGui::GetStyle().WindowPadding.x, 0});
    ImGui::SetNextWindowScroll({shown, 0});
    region(name, area, color, draw, unscrolled);
}

// A strip along a panel's inner edge that sets the panel's size. `far_side` is where its outer edge is.
void splitter(Frame& frame, const char* name, const Bounds& strip, double Vec2::*axis, double far_side,
              double Settings::*size, double scale) {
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
                std::round(std::abs(from_imgui(ImGui::GetMousePos()).*axis - far_side) / scale), 0.0, 4000.0);
            frame.later([=](Editor& edited) { edited.settings.*size = points; });
        },
        ImGuiWindowFlags_NoScrollbar);
}

bool belongs_to_text_field(const Chord& chord) {
    if (chord.key >= Key::f1) return false;
    // With Ctrl: select all, copy, paste, cut, redo and undo.
    constexpr std::u32string_view editing_letters = U"ACVXYZ";
    const bool edits_text =
        chord.key >= Key::escape ||
        editing_letters.find(static_cast<char32_t>(chord.key)) != std::u32string_view::npos;
    return !chord.keys.ctrl || chord.keys.alt || edits_text;
}

// A row of buttons, or a list where those would leave no room for the panel's own controls.
void choose_bottom_panel(Frame& frame) {
    const std::size_t problems = editor::LevelProblems(frame.editor).size();
    const std::array<std::pair<BottomPanel, std::string>, 6> panels{
        {{BottomPanel::problems, problems == 0 ? "Problems" : "Problems (" + std::to_string(problems) + ")"},
         {BottomPanel::light, "Light"},
         {BottomPanel::bodies, "Bodies"},
         {BottomPanel::history, "History"},
         {BottomPanel::pack, "Pack"},
         {BottomPanel::plays, "Plays"}}};
    const bool has_room = ImGui::GetWindowWidth() > px(500);
    if (!has_room) {
        ImGui::SetNextItemWidth(std::min(px(124), ImGui::GetWindowWidth() / 2));
        if (!ImGui::BeginCombo("##panel",
                               panels.at(static_cast<std::size_t>(frame.editor.bottom_panel)).second.c_str()))
            return;
    }
    for (const auto& [panel, title] : panels) {
        const std::string label = title + "###" + std::to_string(static_cast<int>(panel));
        const bool is_shown = frame.editor.bottom_panel == panel;
        if (has_room ? toggle_button(label.c_str(), is_shown) : ImGui::Selectable(label.c_str(), is_shown))
            frame.later([chosen = panel](Editor& edited) { edited.bottom_panel = chosen; });
        if (has_room) ImGui::SameLine(0, px(2));
    }
    if (!has_room) ImGui::EndCombo();
}

void draw_lab_panels(Frame& frame, const Layout& window, double scale) {
    const bool own = frame.editor.lab.shows_own();
    const Layout layout = own ? lay_out_own_shapes(window, scale) : lay_out_lab(window, scale);
    region("lab list", layout.left, panel_color, [&] { draw_lab_list(frame); });
    region("lab controls", layout.right, panel_color, [&] { draw_lab_controls(frame); });
    if (!own) return draw_lab_canvas(frame, layout.canvas, scale);
    control_bar("lab toolbar", layout.toolbar, panel_color, 425, [&] { draw_own_toolbar(frame); });
    draw_own_canvas(frame, layout.canvas, scale);
}

}  // namespace

void EditorUi::take_shortcut(Frame& frame) {
    if (!frame.chord || editor_.blocked()) return;
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImGui::ClosePopupToLevel(0, true);
        if (frame.pressed(Key::escape)) return;
    }
    if (ImGui::GetIO().WantTextInput && belongs_to_text_field(*frame.chord)) return;
    frame.later([chord = *frame.chord](Editor& edited) { press_chord(edited, chord); });
    frame.chord.reset();
}

void EditorUi::draw_capture_panels(Frame& frame, const Layout& layout, double scale) {
    region(
        "capture lists", layout.left, panel_color, [&] { capture_lists_.draw(frame); }, unscrolled);
    control_bar("capture toolbar", layout.toolbar, panel_color, 420, [&] { draw_capture_toolbar(frame); });
    control_bar("capture timeline", layout.timeline, bar_color, 420, [&] { draw_capture_timeline(frame); });
    region(
        "capture plots", layout.bottom, panel_color, [&] { draw_capture_plots(frame); }, unscrolled);
    region("capture details", layout.right, panel_color, [&] { draw_capture_details(frame); });
    draw_capture_canvas(frame, layout.canvas, scale);
}

void EditorUi::draw_panels(Frame& frame, const Layout& layout, double scale) {
    draw_menu_bar(frame);
    region(
        "tabs", layout.tabs, bar_color, [&] { tab_bar_.draw(frame); }, unscrolled);
    if (editor_.shows_lab()) {
        draw_lab_panels(frame, layout, scale);
    } else if (editor_.capture() != nullptr) {
        draw_capture_panels(frame, lay_out_capture(layout, scale), scale);
    } else if (editor_.tab() == nullptr) {
        region("start", layout.body, panel_color, [&] { draw_start_screen(frame); });
    } else {
        draw_level_panels(frame, layout, scale);
    }
    region(
        "status", layout.status, bar_color, [&] { draw_status_bar(frame); }, unscrolled);
}

void EditorUi::draw_level_panels(Frame& frame, const Layout& layout, double scale) {
    control_bar("toolbar", layout.toolbar, panel_color, frame.tab().playtest ? 560.0F : 330.0F,
                [&] { draw_toolbar(frame); });
    region("left", layout.left, panel_color, [&] {
        draw_palette(frame);
        objects_.draw(frame);
    });
    control_bar("timeline", layout.timeline, bar_color, 330, [&] { draw_timeline(frame); });
    region("right", layout.right, panel_color, [&] { draw_inspector(frame); });
    region("solver", layout.solver, bar_color, [&] { draw_solver(frame); });
    region(
        "bottom", layout.bottom, panel_color,
        [&] {
            choose_bottom_panel(frame);
            ImGui::SameLine(0, px(8));
            switch (editor_.bottom_panel) {
                case BottomPanel::problems: return draw_problems(frame);
                case BottomPanel::light: return light_.draw(frame);
                case BottomPanel::bodies: return bodies_.draw(frame);
                case BottomPanel::history: return draw_history(frame);
                case BottomPanel::pack: return draw_pack(frame);
                case BottomPanel::plays: return draw_plays(frame);
            }
        },
        unscrolled);
    if (frame.tab().playtest) return;
    const double grip = std::round(5 * scale);
    const Bounds& left = layout.left;
    const Bounds& right = layout.right;
    const Bounds& bottom = layout.bottom;
    splitter(frame, "left edge", {{left.max.x - grip, left.min.y}, left.max}, &Vec2::x, 0,
             &Settings::left_width, scale);
    splitter(frame, "right edge", {right.min, {right.min.x + grip, right.max.y}}, &Vec2::x, right.max.x,
             &Settings::right_width, scale);
    splitter(frame, "bottom edge", {bottom.min, {bottom.max.x, bottom.min.y + grip}}, &Vec2::y, bottom.max.y,
             &Settings::bottom_height, scale);
}

void EditorUi::apply_changes() {
    if (!changes_.empty()) fields_.finish_typing();
    editor_.apply([&] { fields_.deliver(editor_); });
    for (const Frame::Change& change : std::exchange(changes_, {})) editor_.apply([&] { change(editor_); });
}

// Most tasks are over before a dialog could be read, and what is done in the meantime is meant for
// afterwards.
Taking EditorUi::ready_for() const {
    constexpr std::chrono::milliseconds brief(250);
    if (editor_.tasks().empty() || !editor_.prompts.empty()) return Taking::everything;
    return editor_.tasks().waited() < brief ? Taking::nothing : Taking::mouse_and_escape;
}

void EditorUi::run_frame(double scale) {
    // A file that is dropped, or the window's close button, is for the editor.
    if (editor_.pack_run && !changes_.empty()) end_pack_run(editor_);
    // A link can start the game while unsaved work waits to be recovered.
    if (editor_.pack_run && editor_.prompts.empty()) {
        if (!game_.run_frame(editor_.pack_run->screens, input_, scale)) editor_.pack_run->is_over = true;
        return;
    }
    input_.is_playing = editor_.tab() != nullptr && editor_.tab()->playtest;
    const auto start = std::chrono::steady_clock::now();
    Frame frame(editor_, fields_, changes_);
    const Taking taking = ready_for();
    frame.chord = input_.feed(taking);
    frame.modifiers = input_.modifiers();
    frame.space_held = input_.space_held();
    ImGui::NewFrame();
    take_shortcut(frame);

    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const auto current_layout = [&] {
        return lay_out(from_imgui(size), scale, editor_.settings,
                       editor_.tab() != nullptr && editor_.tab()->playtest,
                       editor_.tab() != nullptr && editor_.tab()->has_timeline());
    };
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    ImGui::Begin("Moonbeam", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();

    // The canvas comes first, so that the panels and the picture show this frame's drag.
    editor_.apply([&] {
        if (editor_.tab() != nullptr) canvas_.take_input(frame, editor_, current_layout().canvas, scale);
    });
    draw_panels(frame, current_layout(), scale);
    if (editor_.tab() != nullptr) canvas_.draw(frame, current_layout().canvas);
    if (editor_.tab() != nullptr && editor_.settings.show_frame_time)
        frame_times_.draw(current_layout().canvas);
    ImGui::End();

    if (!editor_.prompts.empty()) {
        draw_prompt(frame);
    } else if (!editor_.tasks().empty()) {
        if (taking == Taking::mouse_and_escape && draw_task(frame)) input_.forget_typed_ahead();
    } else if (editor_.file_request) {
        file_browser_.draw(frame);
    } else if (editor_.form) {
        form_dialog_.draw(frame);
    } else if (editor_.dialog == editor::Dialog::command_palette) {
        command_palette_.draw(frame);
    } else if (editor_.dialog == editor::Dialog::help) {
        draw_help(frame);
    } else if (editor_.dialog == editor::Dialog::settings) {
        draw_settings(frame);
    } else if (editor_.dialog != editor::Dialog::none) {
        draw_gallery(frame);
    } else {
        close_dialog_window();
    }
    apply_changes();
    ImGui::Render();
    frame_times_.record(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}

}  // namespace moonbeam::ui
