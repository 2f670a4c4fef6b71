#include "app/desktop/desktop.hpp"
#include "app/desktop/speaker.hpp"
#include "app/desktop/window.hpp"
#include "core/play/records/folder_stores.hpp"
#include "editor/shell/settings.hpp"
#include "editor/toolkit/game_ui.hpp"

namespace moonbeam::desktop {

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
