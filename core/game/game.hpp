#pragma once

#include <functional>

#include "core/bodies/bodies.hpp"
#include "core/game/legal_moves.hpp"
#include "core/game/switches.hpp"
#include "core/level/pose.hpp"
#include "core/light/tracer.hpp"

namespace moonbeam {

/// Lit ticks in a row that fill a house.
Tick ticks_to_fill(const House& house);
/// The same for the slowest house, and at least 1.
Tick longest_hold(const Level& level);
/// The first tick that is too late, if the level has a time limit.
std::optional<Tick> deadline_of(const LevelHeader& level);
/// The channels whose switches are lit.
Channels lit_channels(const Level& level, const Trace& trace);

/// One play of a level, on its own copy. Ticks count from 0; a tick's moves come before its light.
class Game {
public:
    explicit Game(Level level);

    const Level& authored() const { return authored_; }
    /// The pieces where the player has put them, before any motion.
    const Level& arranged() const { return arranged_; }
    /// The level as it stands at `tick()`, with its motion, its gates and its bodies.
    const Level& level() const { return posed_; }
    const Scene& scene() const { return scene_; }
    const Trace& trace() const { return trace_; }
    const Bodies& bodies() const { return bodies_; }
    /// A piece as a move would find it: where the player put it, or for a body, where it has got to.
    const Object& piece(std::size_t index) const {
        return (arranged_.objects[index].body() != nullptr ? posed_ : arranged_).objects[index];
    }

    /// The tick that runs next, which is also how many have run.
    Tick tick() const { return tick_; }
    std::optional<Tick> won_at() const { return won_at_; }
    std::optional<Tick> deadline() const { return deadline_of(authored_); }
    bool out_of_time() const { return !won_at_ && deadline() && tick_ >= deadline(); }
    /// Whether the light will stay as it is until the next move.
    bool at_rest() const {
        return !moves_by_itself_ && bodies_.at_rest() && switches_.are_settled(posed_, trace_);
    }
    /// For how many ticks, this one included, it surely does. Running those at once costs no more than one.
    Tick quiet_ticks() const;
    const Switches& switches() const { return switches_; }

    /// How full each house is, from 0 to 1, in the order of `trace().houses`.
    std::vector<double> charges() const;
    /// How much of its time each switch that latches or lingers has left, in the order of `trace().sensors`.
    std::vector<double> switch_charges() const { return switches_.shares_left(posed_, trace_); }
    /// A tray piece that keeps the level from being won, where every one must be used.
    std::optional<ObjectIndex> unused_piece() const;
    /// Of every bit of the poses, the light and the charges: equal games have equal hashes on any platform.
    std::uint64_t state_hash() const { return hash_with_win(won_at_); }
    /// The same under editions 1 and 2 of the rules, which counted a win that was owed to a gate's lag.
    std::uint64_t state_hash_with_lagging_gates() const { return hash_with_win(first_looked_won_); }

    /// Makes all of the moves now, whatever their own `tick`, or none of them.
    tl::expected<void, Refusal> make(std::span<const Move> moves);

    void run(Tick ticks = 1);
    /// For the sandbox; it is not a move.
    void throw_body(ObjectIndex object, Vec2 velocity);
    /// As if the light had been on these switches a tick ago. It is not a move either.
    void set_off(std::span<const ObjectIndex> switches);

    /// Runs until `end` ticks have passed, making each move at its tick. Stops at a move that is not legal.
    tl::expected<void, Refusal> replay(std::span<const Move> moves, Tick end);

    /// The moves at tick 0 that lead from the authored level to the present one.
    std::vector<Move> moves_to_present() const { return moves_between(authored_, arranged_); }

private:
    /// Does what `Bodies::place_in` does, tick after tick. Copying thousands of objects would take longer
    /// than the step, so it writes into those of an earlier tick wherever nobody else has kept them.
    class BodyObjects {
    public:
        /// `level` has the bodies as they were arranged.
        void place_in(Level& level, const Bodies& bodies);
        /// Call this when the bodies have been arranged anew.
        void forget() { *this = {}; }

    private:
        std::vector<std::shared_ptr<Object>> last_;
        std::vector<std::shared_ptr<Object>> before_last_;
    };

    Tick ticks_needed(std::size_t house) const;

    std::uint64_t hash_with_win(std::optional<Tick> won_at) const;

    void relight();
    /// Starts the wait for the gates, if this tick's moves have changed anything.
    void note_moves();
    void let_gates_answer(Tick passed);
    void step_bodies();
    /// Counts ticks during which the light does not change.
    void charge(Tick ticks);

    Level authored_;
    Level arranged_;
    Level posed_;
    Scene scene_;
    Trace trace_;
    Bodies bodies_;
    BodyObjects body_objects_;
    bool moves_by_itself_;
    Switches switches_;  ///< As the last tick left them.
    std::vector<Tick> lit_ticks_;
    Tick tick_ = 0;
    std::optional<Tick> won_at_;
    std::optional<Tick> first_looked_won_;
    std::optional<ObjectList> before_moves_;  ///< Of this tick, in a level with gates.
    Tick unanswered_ = 0;  ///< For how many more ticks the gates may be answering the last move.
};

/// Longest that a level that changes by itself is watched for a win after the last move and the slowest hold.
inline constexpr Tick patience = 60 * ticks_per_second;

/// Enough for a chain of gates to answer each other.
inline constexpr Tick gate_settling_ticks = 30;

struct Outcome {
    std::optional<Tick> won_at;
    bool cut_short = false;  ///< The level is too large to watch for that long.
    std::size_t work = 0;    ///< What playing it cost, counted in objects posed.

    explicit operator bool() const { return won_at.has_value(); }
};

/// Plays `moves`, and then waits for a win. `cancelled` is asked once in each second of the game.
tl::expected<Outcome, Refusal> play_out(const Level& level, std::span<const Move> moves,
                                        const std::function<bool()>& cancelled = {});

/// From 1 to 3, for a win at `won_at` with `pieces` of them moved or turned.
int stars_for(const LevelHeader& level, Tick won_at, std::size_t pieces);

}  // namespace moonbeam
