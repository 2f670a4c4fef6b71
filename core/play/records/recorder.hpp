#pragma once

#include <map>

#include "core/play/records/sitting.hpp"
#include "core/play/session/attempt.hpp"

namespace moonbeam {

/// Where a recording lasts: a file, or a browser's storage. This one keeps nothing.
class SittingStore {
public:
    virtual ~SittingStore() = default;

    /// The playtest file that this game is to go on with, if there is one.
    virtual std::string earlier_text() { return {}; }
    /// `text` is all that this game has recorded, and only grows. `name` is for the file, without its date
    /// and its ending. False if it could not be kept.
    virtual bool keep(std::string_view /*text*/, std::string_view /*name*/) { return true; }
    /// The same in another place, which then stays the place.
    virtual bool keep_elsewhere(std::string_view /*text*/, std::string_view /*name*/) { return false; }
    /// What is kept from now on belongs to another sitting.
    virtual void start_afresh() {}
    /// The file, or its folder while there is none yet. Empty where a player cannot get at it.
    virtual std::string place() const { return {}; }
};

/// "playtest-moon-river-ada": safe as a file's name on any system, whatever was typed.
std::string sitting_name(std::string_view game, std::string_view tester);

/// Writes down a sitting as it happens.
class Recorder {
public:
    Recorder(std::string game, std::unique_ptr<SittingStore> store);

    /// The attempts that follow are plays of this level, which has that `folder_mark` if it is in a pack.
    void enter(std::shared_ptr<const Edition> edition, std::optional<std::string> folder);
    /// Writes what is new, if enough has come together.
    void follow(const Attempt& attempt);
    /// Writes what is new at once.
    void write(const Attempt& attempt, PlayEnd end = PlayEnd::unfinished);
    void add_note(const Attempt& attempt, std::string_view text, Vec2 at);
    /// Gives the latest note another place.
    void move_note(const Attempt& attempt, Vec2 at);
    void rate(const Attempt& attempt, std::int64_t rating);
    void set_tester(std::string_view name);
    /// For the next tester at the same machine.
    void start_afresh();
    /// Keeps what has been recorded, if a failure or the player has taken it away.
    void keep_again();
    void keep_elsewhere() { has_failed_ = !store_->keep_elsewhere(text_, file_name()); }

    const std::string& tester() const { return tester_; }
    /// A whole playtest file, with what earlier games and other tabs have added to the sitting.
    std::string whole_text() const { return store_->earlier_text() + text_; }
    std::string file_name() const { return sitting_name(game_, tester_); }
    std::string place() const { return store_->place(); }
    /// Whether no game has recorded anything in this sitting.
    bool is_empty() const { return text_.empty() && !has_joined_; }
    bool has_failed() const { return has_failed_; }

private:
    /// How much of an attempt has been written.
    struct Written {
        std::string id;
        std::size_t moves = 0;
        std::size_t hints = 0;
        Tick time = 0;
    };

    void join_earlier_sitting();
    Written& written_of(const Attempt& attempt);
    void add(const std::string& line);

    std::string game_;
    std::unique_ptr<SittingStore> store_;
    std::string id_;
    std::string tester_;
    std::string text_;
    std::set<std::string> editions_written_;
    std::shared_ptr<const Edition> edition_;
    std::optional<std::string> folder_;
    PinnedNote latest_note_;
    std::map<std::size_t, Written> attempts_;  ///< Since the level was entered.
    bool has_joined_ = false;
    bool has_failed_ = false;
};

/// 16 random hexadecimal digits.
std::string random_id();

}  // namespace moonbeam
