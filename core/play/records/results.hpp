#pragma once

#include <map>
#include <optional>
#include <tl/expected.hpp>

#include "core/level/level.hpp"
#include "core/play/records/level_key.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam {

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
