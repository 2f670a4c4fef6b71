#pragma once

#include "editor/shell/folder_listing.hpp"
#include "editor/shell/panels/frame.hpp"

// At most one dialog shows at a time, in one shared modal window. The editor's state says which.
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

void draw_prompt(Frame& frame);
/// The part of a prompt that shows what sharing a prefab would do to each level.
void draw_share_preview(Frame& frame, const std::shared_ptr<editor::SharePreview>& preview);
/// True if the task is cancelled.
bool draw_task(Frame& frame);
void draw_help(Frame& frame);
void draw_settings(Frame& frame);
/// The repairs, the generated puzzles or the variations.
void draw_gallery(Frame& frame);
/// The part of that dialog which says what to generate.
void draw_recipe(Frame& frame);

class FileBrowser {
public:
    void draw(Frame& frame);

private:
    void enter(const std::filesystem::path& folder);
    void submit(Frame& frame);
    void draw_entries(Frame& frame);
    void draw_places(Frame& frame);
    void draw_name_field(const char* id, const char* hint, std::string& name);
    void draw_file_name(Frame& frame);
    void draw_folder_name(Frame& frame, std::string& name);
    void make_folder(const std::string& name);
    void ask_to_delete(Frame& frame);

    std::filesystem::path folder_;
    editor::Endings endings_;
    std::vector<editor::FolderEntry> entries_;
    std::string name_;
    std::optional<std::string> new_folder_;  ///< Its name so far, while that is asked for.
    std::string error_;
    int last_drawn_ = -2;
    bool wants_keyboard_ = false;
};

class FormDialog {
public:
    void draw(Frame& frame);

private:
    int last_drawn_ = -2;
    int frames_shown_ = 0;
};

class CommandPalette {
public:
    void draw(Frame& frame);

private:
    std::string query_;
    std::size_t chosen_ = 0;
    int last_drawn_ = -2;
};

}  // namespace moonbeam::ui
