#pragma once

#include <memory>
#include <set>
#include <string>

#include "core/game/replay.hpp"
#include "core/play/records/results.hpp"

namespace moonbeam {

/// What the game remembers of a player besides their wins.
struct Preferences {
    bool muted = false;
    std::set<std::string> skipped;  ///< Levels, each as its game and its id.
    std::string last_played;        ///< A level, named in the same way.

    /// What cannot be read is left at its default: nothing here is worth troubling a player with.
    static Preferences from_text(std::string text);
    std::string text() const;
};

/// Where a player's records last: a folder, or a browser's storage. Other games use it at the same time. This
/// one keeps nothing.
class ProgressStore {
public:
    using Done = tl::expected<void, FileError>;

    virtual ~ProgressStore() = default;

    /// Adds what is stored to `results`.
    virtual Done load(Results& /*results*/) { return {}; }
    /// Adds `results` to what is stored, and takes nothing away.
    virtual Done keep(const Results& /*results*/) { return {}; }
    virtual Done keep_replay(const Replay& /*replay*/) { return {}; }
    virtual Preferences load_preferences() { return {}; }
    virtual void keep_preferences(const Preferences& /*preferences*/) {}
};

/// A player's best results and their replays.
class PlayerRecords {
public:
    explicit PlayerRecords(std::unique_ptr<ProgressStore> store);

    /// Nothing if the level has not been won.
    std::optional<Best> best_for(const LevelKey& level) const { return known_.standing_at(level).best; }
    void record_win(const LevelKey& level, Best result);
    /// Files these levels' results under their present keys, so that they outlast the next move or edit too.
    void adopt(std::span<const LevelKey> levels);
    /// From now on these levels count as neither won nor skipped.
    void begin_next_tester(std::span<const LevelKey> levels);
    /// Takes in what other windows have won, and tries a failed save again. True if there is something new.
    bool refresh();
    void keep_replay(const Replay& replay);

    bool is_muted() const { return preferences_.muted; }
    void set_muted(bool muted);
    bool has_skipped(const LevelKey& level) const;
    void skip(const LevelKey& level);
    bool was_played_last(const LevelKey& level) const;
    void enter(const LevelKey& level);

    bool has_unsaved_win() const { return unsaved_; }
    bool has_lost_earlier_wins() const { return could_not_load_; }
    /// Whether the latest replay could not be saved.
    bool has_lost_replay() const { return has_lost_replay_; }

private:
    void file(const LevelKey& level, const Standing& standing);
    void save();
    std::string name_in_preferences(const LevelKey& level, const std::string& game) const;
    void save_preferences();

    std::unique_ptr<ProgressStore> store_;
    Results known_;
    Results own_;  ///< The part of `known_` that this game has added.
    Preferences preferences_;
    bool unsaved_ = false;
    bool could_not_load_ = false;
    bool has_lost_replay_ = false;
};

}  // namespace moonbeam
