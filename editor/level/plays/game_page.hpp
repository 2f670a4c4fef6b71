#pragma once

#include "core/play/screens/game_screens.hpp"

namespace moonbeam::editor {

/// The game itself inside the editor. It has every level open, and stores nothing.
struct PackRun {
    /// `host` has the ways to pass the playtest file on, for a player who is not the designer.
    explicit PackRun(Playlist pack, GameHost host = {})
        : screens({std::move(pack)}, std::make_unique<ProgressStore>(), std::make_unique<SittingStore>(),
                  in_editor(std::move(host))) {}
    PackRun(const PackRun&) = delete;
    PackRun& operator=(const PackRun&) = delete;

    GameScreens screens;
    bool is_over = false;

private:
    GameHost in_editor(GameHost host) {
        host.place = GameHost::Place::editor;
        host.quit = [this] { is_over = true; };
        return host;
    }
};

}  // namespace moonbeam::editor
