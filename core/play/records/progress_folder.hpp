#pragma once

#include <filesystem>

#include "core/play/records/progress.hpp"

namespace moonbeam {

/// Keeps progress.json, preferences.json and the replays in a folder. Processes take turns to write there.
class ProgressFolder final : public ProgressStore {
public:
    explicit ProgressFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    Done load(Results& results) override;
    Done keep(const Results& results) override;
    Done keep_replay(const Replay& replay) override;
    Preferences load_preferences() override;
    void keep_preferences(const Preferences& preferences) override;

private:
    std::filesystem::path file() const { return folder_ / "progress.json"; }

    std::filesystem::path folder_;
    Results seen_;  ///< All that the file has held, to fill it again if it is damaged.
};

}  // namespace moonbeam
