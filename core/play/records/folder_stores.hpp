#pragma once

#include <filesystem>

#include "core/play/records/progress.hpp"
#include "core/play/records/recorder.hpp"

// Where the game on a desktop keeps things.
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

/// Keeps each sitting as a file in a folder. A game that starts within half an hour of the last line, as
/// after a crash, goes on with that file.
class SittingFolder final : public SittingStore {
public:
    /// `spares` are the folders that `keep_elsewhere` tries.
    SittingFolder(std::filesystem::path folder, std::string_view game,
                  std::vector<std::filesystem::path> spares = {});

    std::string earlier_text() override { return earlier_text_; }
    bool keep(std::string_view text, std::string_view name) override;
    bool keep_elsewhere(std::string_view text, std::string_view name) override;
    void start_afresh() override;
    std::string place() const override;

private:
    std::filesystem::path free_file(std::string_view name) const;

    std::filesystem::path folder_;
    std::vector<std::filesystem::path> spares_;
    std::filesystem::path file_;  ///< Empty until there is one.
    std::string name_;            ///< That the file was named for.
    std::string earlier_text_;
    std::size_t written_ = 0;  ///< Of this game's own text.
};

}  // namespace moonbeam
