#pragma once

#include <deque>

#include "app/shell/screen.hpp"
#include "editor/window/editor_ui.hpp"

namespace moonbeam::web {

/// The editor in a page. The scripts beside this file call it through calls.cpp.
class BrowserEditor {
public:
    /// What the page should do next.
    enum class Pace : std::uint8_t { rest, next_frame };

    /// `fragment` is the address from its "#" on.
    explicit BrowserEditor(std::string_view fragment);

    /// Catches up with the input and the time, and draws if anything has changed.
    Pace step(const shell::Viewport& viewport);
    void push(const ui::InputEvent& event);
    /// False for a shortcut that the editor has no use for, which stays the browser's.
    bool take_key(const ui::KeyChanged& key);
    /// Runs `change` in the next frame, which ends a game that is being played.
    void post(std::function<void(editor::LevelEditor&)> change);

    /// They come from a drop, or else from the dialog that was last shown.
    void take_files(const std::filesystem::path& doorstep, bool were_picked);
    /// The storage has taken or refused what the oldest call of `when_stored` waits for.
    void take_storage_answer();
    /// This tab or another has changed the user's files.
    void note_changed_files();
    /// Nothing if the browser has refused to give it.
    void take_clipboard(std::optional<std::string> text, bool was_asked_for);
    /// Writes the drafts and the settings now. True if some level has unsaved changes.
    bool store_everything();

private:
    editor::Browser browser_services();

    shell::Screen screen_;
    std::string clipboard_;  ///< What was last copied or pasted here.
    std::function<void(const std::string&)> clipboard_reader_;
    std::function<void(const std::filesystem::path&)> picked_files_reader_;
    std::deque<std::function<void()>> waiting_for_storage_;
    editor::Editor editor_;
    ui::EditorUi editor_ui_;
    shell::Client client_;
};

}  // namespace moonbeam::web
