#pragma once

#include "core/game/legal_moves.hpp"
#include "core/light/tracer.hpp"

namespace moonbeam {

/// Lit ticks in a row that fill a house.
Tick ticks_to_fill(const House& house);

/// One play of a level, on its own copy. Ticks count from 0; a tick's moves come before its light.
class Game {
public:
    explicit Game(Level level);

    const Level& authored() const { return authored_; }
    /// The level as the player has it now.
    const Level& level() const { return present_; }
    const Trace& trace() const { return trace_; }

    /// The tick that runs next, which is also how many have run.
    Tick tick() const { return tick_; }
    std::optional<Tick> won_at() const { return won_at_; }

    /// How full each house is, from 0 to 1, in the order of `trace().houses`.
    std::vector<double> charges() const;

    /// Makes all of the moves now, whatever their own `tick`, or none of them.
    tl::expected<void, Refusal> make(std::span<const Move> moves);

    void run(Tick ticks = 1);

    /// Runs until `end` ticks have passed, making each move at its tick. Stops at a move that is not legal.
    tl::expected<void, Refusal> replay(std::span<const Move> moves, Tick end);

    /// The moves at tick 0 that lead from the authored level to the present one.
    std::vector<Move> moves_to_present() const;

private:
    Tick ticks_needed(std::size_t house) const;

    Level authored_;
    Level present_;
    Scene scene_;
    Trace trace_;
    std::vector<Tick> lit_ticks_;
    Tick tick_ = 0;
    std::optional<Tick> won_at_;
};

/// Plays `moves` and then waits for as long as the slowest house needs. Gives the tick of the win, if any.
tl::expected<std::optional<Tick>, Refusal> play_out(const Level& level, std::span<const Move> moves);

}  // namespace moonbeam
