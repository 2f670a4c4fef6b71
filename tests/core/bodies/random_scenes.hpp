#pragma once

#include "core/bodies/bodies.hpp"
#include "tests/support/levels.hpp"

// Seeded scenes of balls and crates, and what is measured on them.
namespace moonbeam::test {

Object with_body(Object object, const BodyTraits& traits);

/// Bodies in a room that nothing may leave.
struct RoomScene {
    Level level;
    std::vector<Vec2> corners;  ///< Of the room, which is convex. A round one has many.
};

/// A few bodies that do not overlap, in a room of fixed walls, with masses up to `mass_ratio` apart.
RoomScene random_room(Random& random, double mass_ratio);
/// Bodies at rest on top of each other, on the level's floor.
Level random_stack(Random& random, double mass_ratio);
/// Adds walls that sweep through the room, a gate on the channel "gate", and a player's piece "piece".
void add_crushers(Random& random, Level& level);

/// Runs the scene while the gate opens and shuts and the piece jumps about. Gives how far any body ever
/// reached beyond the room, as a share of half its width.
double furthest_beyond_room(Random& random, const RoomScene& scene, Tick ticks);

/// Gains of energy, each as the height by which it would lift all the bodies. Without gravity they are shares
/// of the first energy.
struct EnergyGain {
    double over_start = 0;
    double over_lowest = 0;
};
EnergyGain greatest_gain(Bodies& bodies, Vec2 gravity, Tick ticks);

}  // namespace moonbeam::test
