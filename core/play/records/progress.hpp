#pragma once

#include <memory>
#include <set>
#include <string>

#include "core/game/replay.hpp"
#include "core/play/records/playlist.hpp"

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
    void toggle_muted();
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

/// The packs of one game, how far the player has come in them, and the level at which they stand.
class Playthrough {
public:
    struct Tally {
        std::size_t levels = 0;
        std::size_t won = 0;
        std::int64_t stars = 0;
    };

    /// With `is_all_open`, no level waits for the one before it.
    Playthrough(std::vector<Playlist> packs, std::unique_ptr<ProgressStore> store, bool is_all_open);

    const std::vector<Playlist>& packs() const { return packs_; }
    bool is_one_level() const {
        return packs_.size() == 1 && pack().levels.size() == 1 && pack().levels.front();
    }
    Tally tally() const;
    void begin_next_tester();
    /// Now and then takes in what other windows have won. True if there is something new.
    bool watch_records(double seconds);

    void go_to(std::size_t pack, std::size_t level = 0);
    /// To an open level that is not won yet, and a skipped one last. If there is none: false, and to the
    /// start.
    bool go_to_level_to_win();
    std::size_t pack_number() const { return pack_; }
    std::size_t level_number() const { return level_; }
    const Playlist& pack() const { return packs_[pack_]; }
    Listing listing() const { return pack().listing(level_); }
    std::optional<std::size_t> next_level() const;
    bool has_later_pack() const { return pack_ + 1 < packs_.size(); }

    // Of a level in the present pack.
    std::optional<Best> best_for(std::size_t level) const;
    bool has_skipped(std::size_t level) const { return records.has_skipped(pack().listing(level).key); }
    /// A level opens once the playable one before it is won or skipped.
    bool is_unlocked(std::size_t level) const;

    PlayerRecords records;

private:
    std::size_t pack_played_last() const;

    std::vector<Playlist> packs_;
    bool is_all_open_;
    std::size_t pack_ = 0;
    std::size_t level_ = 0;
    double seconds_since_refresh_ = 0;
};

}  // namespace moonbeam
