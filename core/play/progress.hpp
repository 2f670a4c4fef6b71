#pragma once

#include <memory>

#include "core/game/replay.hpp"
#include "core/play/results.hpp"

namespace moonbeam {

/// Where a player's records last: a folder, or a browser's storage. Other games use it at the same time.
class ProgressStore {
public:
    using Done = tl::expected<void, FileError>;

    virtual ~ProgressStore() = default;

    /// Adds what is stored to `results`.
    virtual Done load(Results& results) = 0;
    /// Adds `results` to what is stored, and takes nothing away.
    virtual Done keep(const Results& results) = 0;
    virtual Done keep_replay(const Replay& replay) = 0;
};

/// A player's best results and their replays.
class PlayerRecords {
public:
    explicit PlayerRecords(std::unique_ptr<ProgressStore> store);

    /// Nothing if the level has not been won.
    std::optional<Best> best_for(const LevelKey& level) const { return known_.best_for(level); }
    void record_win(const LevelKey& level, Best result);
    /// Files these levels' results under their present keys, so that they outlast the next move or edit too.
    void adopt(std::span<const LevelKey> levels);
    /// Takes in what other windows have won, and tries a failed save again. True if there is something new.
    bool refresh();
    void keep_replay(const Replay& replay);

    /// The last thing that could not be read or written.
    const std::optional<FileError>& trouble() const { return trouble_; }

private:
    void save();

    std::unique_ptr<ProgressStore> store_;
    Results known_;
    Results own_;  ///< The part of `known_` that this game has added.
    bool unsaved_ = false;
    std::optional<FileError> trouble_;
};

}  // namespace moonbeam
