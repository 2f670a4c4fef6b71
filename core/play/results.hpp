#pragma once

#include <map>
#include <optional>
#include <tl/expected.hpp>

#include "core/io/file_error.hpp"
#include "core/level/level.hpp"

namespace moonbeam {

/// What a result is filed under. An id alone will not do: two games may each have a level "1.json".
struct LevelKey {
    std::string id;
    /// Empty for the campaign and in the saves of version 0.1.0. Such a result counts in every game.
    std::string game;
    /// Recognises the level when its game has moved.
    std::string likeness;
    /// What `game` was before the pack was given an id. It finds results, and is not saved.
    std::string earlier_game;
};

struct Best {
    std::int64_t stars = 0;
    Tick ticks = 0;

    bool operator==(const Best&) const = default;
};

/// The best results of any number of games. They only ever improve, so merging in any order gives the same.
class Results {
public:
    std::optional<Best> best_for(const LevelKey& level) const;
    /// Both are true if something was new or better.
    bool add(const LevelKey& level, Best result);
    bool merge(const Results& other);
    /// Adds what a progress file holds. Of one with a bad entry, the good entries are still added.
    tl::expected<void, FileError> read(std::string bytes, std::string_view source);

    /// As a progress file.
    std::string text() const;
    /// One progress file for each result.
    std::vector<std::string> separate_texts() const;

private:
    /// A game and a likeness.
    using Owner = std::pair<std::string, std::string>;

    std::map<std::string, std::map<Owner, Best>> by_id_;
};

}  // namespace moonbeam
