#include "app/desktop/desktop.hpp"
#include "app/desktop/window.hpp"
#include "editor/ui/game_ui.hpp"
#include "editor/workspace/settings_file.hpp"

namespace moonbeam::desktop {

tl::expected<void, std::string> run_game_window(std::vector<Playlist> packs) {
    const UserFolders folders = UserFolders::from_environment();
    const editor::Settings settings = editor::load_settings(folders.settings_file()).settings;
    const auto window = Window::open(settings.window_size);
    if (!window) return tl::make_unexpected(window.error());

    GameScreens screens(std::move(packs), folders.data);
    ui::InputQueue input;
    std::optional<double> last_update;
    bool closed = false;
    Window::Client client{.input = input,
                          .update =
                              [&](double now, bool minimised) {
                                  if (minimised) screens.pause();
                                  return screens.advance(now - std::exchange(last_update, now).value_or(now));
                              },
                          .run_frame =
                              [&](double scale) {
                                  if (!ui::run_game_frame(screens, input, scale)) closed = true;
                              },
                          .ui_scale = [&] { return settings.ui_scale; },
                          .title = [&] { return screens.title(); },
                          .close_requested = [&] { closed = true; },
                          .file_dropped = [](const std::filesystem::path&) {},
                          .finished = [&] { return closed; }};
    (*window)->run(client);
    screens.leave_level();
    return {};
}

}  // namespace moonbeam::desktop
