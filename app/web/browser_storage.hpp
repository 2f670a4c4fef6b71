#pragma once

#include "core/play/records/playlist.hpp"
#include "core/play/records/progress.hpp"
#include "core/play/records/recorder.hpp"

namespace moonbeam::web {

/// Keeps the progress in the browser, through storage.js.
class BrowserStorage final : public ProgressStore {
public:
    explicit BrowserStorage(const Playlist& playlist) : playlist_(playlist) {}

    Done load(Results& results) override;
    Done keep(const Results& results) override;
    Preferences load_preferences() override;
    void keep_preferences(const Preferences& preferences) override;

private:
    void load_named_saves(Results& results) const;

    const Playlist& playlist_;
};

/// Keeps the playtest file there too, through recordings.js, until the player begins another.
class BrowserRecording final : public SittingStore {
public:
    std::string earlier_text() override;
    bool keep(std::string_view text, std::string_view name) override;
    void start_afresh() override;

private:
    std::size_t written_ = 0;
};

}  // namespace moonbeam::web
