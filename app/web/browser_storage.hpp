#pragma once

#include "core/play/playlist.hpp"
#include "core/play/progress.hpp"

namespace moonbeam::web {

/// Keeps the progress in the browser, through storage.js.
class BrowserStorage final : public ProgressStore {
public:
    explicit BrowserStorage(const Playlist& playlist) : playlist_(playlist) {}

    Done load(Results& results) override;
    Done keep(const Results& results) override;
    /// A page keeps none; the player downloads those that they want.
    Done keep_replay(const Replay& /*replay*/) override { return {}; }

private:
    void load_named_saves(Results& results) const;

    const Playlist& playlist_;
};

}  // namespace moonbeam::web
