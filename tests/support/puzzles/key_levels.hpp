#pragma once

#include "core/level/level.hpp"

namespace moonbeam::test {

/// A small level with gates, whose switches latch, linger or do neither. Its pieces have only a few poses,
/// and its switches, gates and house are put where some of their light goes. It has no stored solution.
Level key_level(std::uint64_t seed);

/// The mirror "m" must light the switch "key" at 238 degrees, which opens the gate "door", and then the house
/// at 208. The stored solution does so a second apart. The door has a slit of this width in its middle.
Level key_and_door(const Switch& key, double slit = 0);

}  // namespace moonbeam::test
