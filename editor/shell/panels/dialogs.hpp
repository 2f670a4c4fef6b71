#pragma once

#include "editor/shell/panels/frame.hpp"

// At most one dialog shows at a time, in one shared modal window. It is that of the first of the shell's
// modals.
namespace moonbeam::ui {

/// Opens the window and draws its title. If this returns true, end with ImGui::EndPopup.
/// The size is in points; a height of 0 fits the contents.
bool begin_dialog(std::string_view title, ImVec2 size);
/// The same, over the inspector, so that the canvas stays in sight.
bool begin_side_dialog(std::string_view title);
void close_dialog_window();

/// A row of buttons at the right. Returns the one that is clicked; Esc stands for the last.
std::optional<std::size_t> dialog_buttons(const Frame& frame, std::span<const std::string> labels,
                                          std::size_t preferred = 0);

/// Draws a dialog's contents at their own height, or with a scroll bar where the dialog's buttons would
/// otherwise leave the window.
void dialog_body(const std::function<void()>& draw);

/// `draw_details` goes under its text, and gets a wider window.
void draw_prompt(Frame& frame, const editor::Prompt& prompt, const std::function<void()>& draw_details = {});
/// True if the task is cancelled.
bool draw_task(Frame& frame, const editor::Task& task);
void draw_help(Frame& frame);
void draw_settings(Frame& frame);
void close_dialog_later(Frame& frame);

// These remember what is typed into them.
std::function<void(Frame&)> make_file_browser();
std::function<void(Frame&)> make_command_palette();

}  // namespace moonbeam::ui
