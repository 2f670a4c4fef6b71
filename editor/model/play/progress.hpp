#pragma once

#include <filesystem>
#include <map>

#include "core/game/replay.hpp"
#include "core/io/file_error.hpp"

namespace moonbeam::editor {

/// A player's best results and their replays, kept in a folder under the levels' lasting ids.
class PlayerRecords {
public:
    struct Best {
        std::int64_t stars = 0;
        Tick ticks = 0;
    };

    explicit PlayerRecords(std::filesystem::path folder);

    /// Null if the level has not been won.
    const Best* best_for(const std::string& level_id) const;
    void record_win(const std::string& level_id, Best result);
    void keep_replay(const Replay& replay);

    /// The last thing that could not be read or written.
    const std::optional<FileError>& trouble() const { return trouble_; }

private:
    void merge(const std::string& level_id, Best result);
    /// False if there is a file that cannot be read.
    bool merge_from_disk();

    std::filesystem::path folder_;
    std::map<std::string, Best> best_;
    std::optional<FileError> trouble_;
};

}  // namespace moonbeam::editor
