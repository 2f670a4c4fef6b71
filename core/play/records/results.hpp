#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "core/level/level.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam {

/// What a result is filed under. An id alone will not do: two games may each have a level "1.json".
struct LevelKey {
    std::string id;
    /// The pack's id, or else a digest of its place, and then the level's `folder_mark`. Empty for the
    /// campaign and in the saves of version 0.1.0. Such a result counts in every game.
    std::string game;
    /// Recognises the level when its game has moved.
    std::string likeness;
    /// What `game` would be if the pack had no id.
    std::string earlier_game;

    /// Empty if there is none. Also for an id that looks like a place, unless `earlier_game` tells them
    /// apart.
    std::string_view pack_id() const;
    std::string_view folder() const;
};

/// 16 hexadecimal digits.
std::string digest_of(std::string_view text);

/// Tells "easy/1.json" from "hard/1.json" without naming a designer's folder. Empty beside the pack's file.
std::string folder_mark(const std::filesystem::path& entry);

struct Best {
    std::int64_t stars = 0;
    Tick ticks = 0;

    bool operator==(const Best&) const = default;
};

/// How the present player stands at one level.
struct Standing {
    std::optional<Best> best;
    /// Goes up with each new tester. What earlier ones won is kept, and no longer counts.
    std::int64_t tester = 0;

    bool operator==(const Standing&) const = default;
};

/// The best results of any number of games. They only ever grow, so merging in any order gives the same.
class Results {
public:
    Standing standing_at(const LevelKey& level) const;
    /// In any game.
    std::int64_t latest_tester_at(const std::string& id) const;
    /// Both are true if something was new or better.
    bool add(const LevelKey& level, const Standing& standing);
    bool merge(const Results& other);
    /// Adds what a progress file holds. Of one with a bad entry, the good entries are still added.
    tl::expected<void, FileError> read(std::string bytes, std::string_view source);

    /// As a progress file.
    std::string text() const;
    /// One progress file for each result.
    std::vector<std::string> separate_texts() const;

private:
    struct Entry {
        LevelKey level;
        Standing standing;
    };

    static bool counts_for(const LevelKey& level, const LevelKey& stored, const std::vector<Entry>& all);
    Data::List entries_data() const;

    std::map<std::string, std::vector<Entry>> by_id_;  ///< Each list is in order.
};

}  // namespace moonbeam
