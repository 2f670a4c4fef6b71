#include "app/desktop/desktop.hpp"

#include "app/desktop/speaker.hpp"
#include "app/desktop/window.hpp"
#include "app/picture/cairo_painter.hpp"
#include "app/shell/editor_client.hpp"
#include "core/play/records/folder_stores.hpp"
#include "editor/lab/lab.hpp"
#include "editor/shell/settings.hpp"
#include "editor/toolkit/game_ui.hpp"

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

tl::expected<void, std::string> run_game_window(std::vector<Playlist> packs) {
    const UserFolders folders = UserFolders::from_environment();
    const editor::Settings settings = editor::load_settings(folders.settings_file()).settings;
    const auto window = Window::open(settings.window_size);
    if (!window) return tl::make_unexpected(window.error());

    ui::InputQueue input;
    std::optional<double> last_update;
    bool closed = false;
    Speaker speaker;
    SystemClipboard clipboard;
    std::error_code error;
    auto sittings = std::make_unique<SittingFolder>(
        folders.playtests, game_name_of(packs),
        std::vector{folders.data / "playtests", std::filesystem::temp_directory_path(error)});
    GameScreens screens(std::move(packs), std::make_unique<ProgressFolder>(folders.data), std::move(sittings),
                        {.play = [&](Sound sound) { speaker.play(sound); },
                         .toggle_full_screen = [&] { (*window)->toggle_full_screen(); },
                         .quit = [&] { closed = true; },
                         .copy = [&](const std::string& text) { clipboard.write(text); }});
    ui::GameUi game_ui;
    const shell::Client client{
        .input = input,
        .update =
            [&](double now, bool minimised) {
                if (minimised) screens.pause();
                return screens.advance(now - std::exchange(last_update, now).value_or(now));
            },
        .run_frame =
            [&](double scale) {
                if (!game_ui.run_frame(screens, input, scale)) closed = true;
            },
        .ui_scale = [&] { return settings.ui_scale; },
        .title = [&] { return screens.title(); },
        .close_requested = [&] { closed = true; },
        .files_dropped = [](const auto&) {},
        .finished = [&] { return closed; }};
    (*window)->run(client);
    screens.leave_level();
    return {};
}

}  // namespace moonbeam::desktop
