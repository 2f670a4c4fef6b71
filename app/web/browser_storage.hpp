#pragma once

#include "editor/model/play/playlist.hpp"
#include "editor/model/play/progress.hpp"

namespace moonbeam::web {

/// Keeps the progress in the browser, through storage.js.
class BrowserStorage final : public editor::ProgressStore {
public:
    explicit BrowserStorage(const editor::Playlist& playlist) : playlist_(playlist) {}

    Done load(editor::Results& results) override;
    Done keep(const editor::Results& results) override;
    /// A page keeps none; the player downloads those that they want.
    Done keep_replay(const Replay& /*replay*/) override { return {}; }

private:
    void load_named_saves(editor::Results& results) const;

    const editor::Playlist& playlist_;
};

}  // namespace moonbeam::web
