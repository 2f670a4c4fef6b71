#include "editor/window/editor_ui.hpp"

#include <imgui_internal.h>

#include <chrono>

#include "editor/lab/panels/lab_panels.hpp"
#include "editor/level/plays/playtesting.hpp"
#include "editor/shell/panels/bars.hpp"

namespace moonbeam::ui {
namespace {

using editor::Dialog;
using editor::PageKind;

bool belongs_to_text_field(const Chord& chord) {
    if (chord.key >= Key::f1) return false;
    // With Ctrl: select all, copy, paste, cut, redo and undo.
    constexpr std::u32string_view editing_letters = U"ACVXYZ";
    const bool edits_text =
        chord.key >= Key::escape ||
        editing_letters.find(static_cast<char32_t>(chord.key)) != std::u32string_view::npos;
    return !chord.keys.ctrl || chord.keys.alt || edits_text;
}

void take_shortcut(Frame& frame) {
    if (!frame.chord || !frame.shell.modals.empty()) return;
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImGui::ClosePopupToLevel(0, true);
        if (frame.pressed(Key::escape)) return;
    }
    if (ImGui::GetIO().WantTextInput && belongs_to_text_field(*frame.chord)) return;
    frame.later([chord = *frame.chord](Shell& shell) { shell.press(chord); });
    frame.chord.reset();
}

}  // namespace

Status EditorUi::draw_page(const Frame& frame, const Layout& window) {
    switch (frame.shell.page().kind) {
        case PageKind::level: return levels_.draw(frame, window);
        case PageKind::lab: return draw_lab(LabFrame(frame), window);
        case PageKind::capture: return draw_capture_page(ViewerFrame(frame), window, capture_lists_);
        case PageKind::home:
        case PageKind::game: break;
    }
    region("start", window.body, panel_color, [&] { draw_home(LevelFrame(frame, editor_.levels)); });
    return {};
}

void EditorUi::draw_window(Frame& frame) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const Layout window = lay_out_window(from_imgui(size), frame.scale);
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    ImGui::Begin("Moonbeam", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();

    // The canvas comes first, so that the panels and the picture show this frame's drag.
    editor_.apply([&] {
        if (frame.shell.page().kind == PageKind::level) levels_.take_input(frame, window);
    });
    draw_menu_bar(frame);
    region(
        "tabs", window.tabs, bar_color, [&] { draw_tab_bar(frame, last_shown_); }, unscrolled);
    const Status status = draw_page(frame, window);
    region(
        "status", window.status, bar_color, [&] { draw_status_bar(frame, status); }, unscrolled);
    ImGui::End();
}

void EditorUi::draw_modal(Frame& frame, Taking taking) {
    const editor::Modals& modals = frame.shell.modals;
    if (modals.empty()) return close_dialog_window();
    if (levels_.draw_modal(frame)) return;
    if (const auto* prompt = modals.shown<editor::Prompt>()) return draw_prompt(frame, *prompt);
    if (modals.shown<editor::FileRequest>() != nullptr) return file_browser_(frame);
    if (const auto* task = modals.shown<editor::Task>()) {
        if (taking == Taking::mouse_and_escape && draw_task(frame, *task)) input_.forget_typed_ahead();
        return;
    }
    switch (*modals.shown<Dialog>()) {
        case Dialog::command_palette: return command_palette_(frame);
        case Dialog::help: return draw_help(frame);
        case Dialog::settings: return draw_settings(frame);
    }
}

void EditorUi::apply_changes() {
    if (!changes_.empty()) fields_.finish_typing();
    editor_.apply([&] { fields_.deliver(editor_.shell); });
    for (const Frame::Change& change : std::exchange(changes_, {}))
        editor_.apply([&] { change(editor_.shell); });
}

// Most tasks are over before a dialog could be read, and what is done in the meantime is meant for
// afterwards.
Taking EditorUi::ready_for() const {
    constexpr std::chrono::milliseconds brief(250);
    if (editor_.shell.modals.shown<editor::Task>() == nullptr) return Taking::everything;
    return std::chrono::steady_clock::now() - editor_.shell.tasks_began() < brief ? Taking::nothing
                                                                                  : Taking::mouse_and_escape;
}

void EditorUi::run_frame(double scale) {
    const Shell& shell = editor_.shell;
    // A file that is dropped, or the window's close button, is for the editor.
    if (shell.game && !changes_.empty()) end_pack_run(editor_.levels);
    // A link can start the game while unsaved work waits to be recovered.
    if (editor::GamePage* game = running_game(shell);
        game != nullptr && shell.modals.find<editor::Prompt>() == nullptr) {
        if (!game_.run_frame(game->screens, input_, scale)) game->is_over = true;
        return;
    }
    input_.is_playing = editor_.levels.tab() != nullptr && editor_.levels.tab()->playtest;
    const auto start = std::chrono::steady_clock::now();
    Frame frame(shell, fields_, changes_);
    const Taking taking = ready_for();
    frame.scale = scale;
    frame.chord = input_.feed(taking);
    frame.modifiers = input_.modifiers();
    frame.space_held = input_.space_held();
    ImGui::NewFrame();
    take_shortcut(frame);
    draw_window(frame);
    draw_modal(frame, taking);
    apply_changes();
    ImGui::Render();
    levels_.frame_times.record(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}

}  // namespace moonbeam::ui
