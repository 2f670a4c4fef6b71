#pragma once

#include <set>
#include <span>

#include "core/level/level.hpp"

namespace moonbeam {

/// Carries out `move` without asking whether it is legal. `piece` is the present state of the object.
void apply_move(Object& piece, const Move& move);

/// The moves in the order in which they happen: by tick, and within a tick as listed.
std::vector<Move> in_tick_order(std::span<const Move> moves);

/// The level after its stored solution's moves up to `last_tick`, legal or not. Unknown ids are skipped.
Level solved_state(const Level& level, Tick last_tick = max_tick);

/// The move at tick 0 that takes `start` to the pose of `end`, or nothing if they have the same pose.
std::optional<Move> move_between(const Object& start, const Object& end);

/// Those for all objects of two states of a level.
std::vector<Move> moves_between(const Level& start, const Level& end);

/// Gives an object another position while its rail stays where it is.
void move_along_rail(Object& object, Vec2 position);

using Channels = std::set<std::string>;

/// What the switches tell the gates.
struct Signals {
    Channels any_on;
    Channels all_on;

    bool work(const Gate& gate) const { return (gate.needs_all ? all_on : any_on).contains(gate.channel); }
    bool operator==(const Signals&) const = default;
};

/// Takes a pose from the start to `tick`.
void apply_motion(const Motion& motion, Tick tick, Vec2& position, double& angle);

bool has_motion(const Level& level);
bool has_gates(const Level& level);
bool has_bodies(const Level& level);
inline bool changes_by_itself(const Level& level) {
    return has_gates(level) || has_bodies(level) || has_motion(level);
}
/// It has no light or no house, so it cannot be won.
bool is_sandbox(const Level& level);

/// The level at a tick: moving objects are where their motion has them, and the gates that `signals` work
/// are flipped.
Level posed_at(const Level& level, Tick tick, const Signals& signals = {});

}  // namespace moonbeam
