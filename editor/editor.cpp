#include "editor/editor.hpp"

#include "editor/lab/lab.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/plays/playtesting.hpp"
#include "editor/opening.hpp"

namespace moonbeam::editor {

Editor::Editor(Host host) : shell(std::move(host)) {
    shell.add(std::make_shared<Lab>());
    shell.open_files = [this](std::span<const std::filesystem::path> files) { open_files(levels, files); };
    add_menus(levels);
}

void Editor::start(std::span<const std::filesystem::path> files) {
    const bool shows_a_link = shell.page().kind != PageKind::home || shell.game;
    if (files.empty() && !shows_a_link && shell.settings.recent_files.empty())
        open_sample(levels, sample_levels().front());
    open_files(levels, files);
    levels.offer_recovery();
}

bool Editor::update(double now, bool minimised) {
    constexpr double watch_interval = 1;
    const double elapsed = now - shell.now();
    bool news = false;
    apply([&] {
        if (minimised && shell.game) running_game(shell)->screens.pause();
        news = !minimised && shell.advance(elapsed);
        news = shell.update(now) || news;
        if (now >= next_watch_) {
            next_watch_ = now + watch_interval;
            shell.store_settings();
            levels.watch_files();
        }
        levels.update();
    });
    return levels.take_news() || news;
}

void Editor::apply(const std::function<void()>& change) {
    change();
    levels.catch_up();
}

void Editor::store_everything() {
    levels.write_drafts();
    shell.store_settings();
}

}  // namespace moonbeam::editor
