#pragma once

#include "core/game/game.hpp"

namespace moonbeam {

inline constexpr std::size_t max_replay_moves = 1'000'000;
inline constexpr Tick max_replay_ticks = ticks_per_second * 60 * 60 * 24;

/// One whole play. It carries its level, so that it still runs after the designer has changed that.
struct Replay {
    Level level;
    std::vector<Move> moves;
    Tick ticks = 0;
    std::uint64_t hash = 0;  ///< The game's state hash after `ticks`.
};

/// Runs a replay to its end.
inline tl::expected<Game, Refusal> run_replay(const Replay& replay) {
    Game game(replay.level);
    return game.replay(replay.moves, replay.ticks).map([&] { return std::move(game); });
}

}  // namespace moonbeam
