#include "app/desktop/desktop.hpp"
#include "app/desktop/window.hpp"
#include "app/picture/cairo_painter.hpp"
#include "app/shell/editor_client.hpp"
#include "editor/lab/lab.hpp"
#include "editor/shell/settings.hpp"

namespace moonbeam::desktop {

tl::expected<void, std::string> run_editor_window(std::span<const std::filesystem::path> files,
                                                  std::optional<std::size_t> lab_page) {
    const UserFolders folders = UserFolders::from_environment();
    const auto window = Window::open(editor::load_settings(folders.settings_file()).settings.window_size);
    if (!window) return tl::make_unexpected(window.error());

    SystemClipboard clipboard;
    bool copy_was_too_large = false;
    const auto copy = [&](const std::string& text) {
        copy_was_too_large = clipboard.write(text) == SystemClipboard::Reach::this_window;
    };
    editor::Editor editor({.folders = folders,
                           .clipboard = {[&](const auto& then) { then(clipboard.read()); }, copy},
                           .paint_png = paint_png});
    ui::EditorUi editor_ui(editor);
    editor.start(files);
    if (lab_page) {
        editor::Lab& lab = lab_in(editor.shell);
        editor.shell.show(lab);
        lab.show(*lab_page);
    }
    shell::Client client = shell::editor_client(editor, editor_ui);
    client.update = [&](double now, bool minimised) {
        if (!minimised)
            editor.shell.settings.window_size =
                Bounds{{400, 400}, {16'000, 16'000}}.nearest_to((*window)->size_in_points());
        const bool changed = editor.update(now, minimised);
        // Only now, because a notice's time would have run out during a long copy.
        if (!std::exchange(copy_was_too_large, false)) return changed;
        editor.shell.warn(
            "This copy is too large for the system's clipboard. It can be pasted only in this window.");
        return true;
    };
    try {
        (*window)->run(client);
    } catch (...) {
        editor.store_everything();
        throw;
    }
    editor.store_everything();
    return {};
}

}  // namespace moonbeam::desktop
