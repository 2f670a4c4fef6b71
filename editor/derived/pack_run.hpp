#pragma once

#include "core/play/game_screens.hpp"

namespace moonbeam::editor {

/// The game itself inside the editor. It has every level open, and stores nothing.
struct PackRun {
    explicit PackRun(Playlist pack)
        : screens({std::move(pack)}, std::make_unique<ProgressStore>(), std::make_unique<SittingStore>(),
                  {.place = GameHost::Place::editor, .quit = [this] { is_over = true; }}) {}
    PackRun(const PackRun&) = delete;
    PackRun& operator=(const PackRun&) = delete;

    GameScreens screens;
    bool is_over = false;
};

}  // namespace moonbeam::editor
