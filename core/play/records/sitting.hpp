#pragma once

#include <memory>

#include "core/game/replay.hpp"

// What a playtester did, as plain values.
namespace moonbeam {

enum class PlayEnd : std::uint8_t { unfinished, won, reset, left, skipped, out_of_time };

constexpr std::array<PlayEnd, 6> choices_of(PlayEnd /*any*/) {
    return {PlayEnd::unfinished, PlayEnd::won,     PlayEnd::reset,
            PlayEnd::left,       PlayEnd::skipped, PlayEnd::out_of_time};
}
constexpr std::string_view name_of(PlayEnd end) {
    return std::array{
        "unfinished", "won", "reset", "left", "skipped", "out-of-time"}[static_cast<std::size_t>(end)];
}

inline constexpr std::int64_t best_rating = 5;
inline constexpr std::size_t longest_tester_name = 40;
inline constexpr std::size_t longest_note = 1000;

struct PinnedNote {
    std::string text;
    Vec2 at;
    Tick tick = 0;

    bool operator==(const PinnedNote&) const = default;
};

/// A level as it was when it was played.
struct Edition {
    Level level;
    std::string id;
    std::string title;
    std::string digest;  ///< Two editions with the same one are the same.
};

/// One attempt at a level. A reset starts another.
struct Play {
    std::string id;
    std::shared_ptr<const Edition> edition;
    std::vector<Move> moves;
    Tick ticks = 0;
    Tick waited = 0;  ///< For how long the player looked at the level before its clock started.
    PlayEnd end = PlayEnd::unfinished;
    std::optional<std::uint64_t> hash;  ///< Nothing while it is unfinished.
    std::int64_t rules = present_rules;
    std::vector<Tick> hints;
    std::vector<PinnedNote> notes;
    std::optional<std::int64_t> rating;
    std::optional<std::string> folder;  ///< The level's `folder_mark`, if it was recorded.

    Replay replay() const { return {edition->level, moves, ticks, hash.value_or(0), rules}; }
};

struct Sitting {
    std::string id;
    std::string tester;  ///< The name that they typed, if any.
    std::vector<Play> plays;
};

}  // namespace moonbeam
