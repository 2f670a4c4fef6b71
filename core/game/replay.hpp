#pragma once

#include "core/game/game.hpp"

namespace moonbeam {

inline constexpr std::size_t max_replay_moves = 1'000'000;
inline constexpr Tick max_replay_ticks = ticks_per_second * 60 * 60 * 24;

/// Goes up with each correction that can change how a play ends. docs/rules.md lists them.
inline constexpr std::int64_t present_rules = 3;

/// One whole play. It carries its level, so that it still runs after the designer has changed that.
struct Replay {
    Level level;
    std::vector<Move> moves;
    Tick ticks = 0;
    std::uint64_t hash = 0;  ///< The game's state hash after `ticks`.
    std::int64_t rules = present_rules;
};

/// Runs a replay to its end.
inline tl::expected<Game, Refusal> run_replay(const Replay& replay) {
    Game game(replay.level);
    return game.replay(replay.moves, replay.ticks).map([&] { return std::move(game); });
}

/// What comes of a replay under the present rules.
struct Rerun {
    enum class Ending : std::uint8_t {
        as_recorded,
        earlier_rules,  ///< It differs, and under the rules of its time it ends as it was recorded.
        unverifiable,   ///< It differs, and meets something that has been corrected since.
        later_rules,    ///< It differs, and a newer program recorded it.
        different,
    };

    Ending ending = Ending::as_recorded;
    std::vector<Move> moves;  ///< Without any that were legal only under other rules.
};

/// Refuses only a move that was not legal when it was recorded either.
tl::expected<Rerun, Refusal> rerun(const Replay& replay);

/// A sentence that follows "the replay".
std::string_view describe(Rerun::Ending ending);

}  // namespace moonbeam
