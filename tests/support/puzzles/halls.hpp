#pragma once

#include "core/level/level.hpp"

namespace moonbeam::test {

/// Straight mirrors, splitters and filters among a few walls. Its stored solution aims each mirror at
/// another, often at its very end, so the light goes far and comes back. Its goals are then put on that
/// light. With `stepped`, it has few enough arrangements to play all. The solution often wins.
Level hall_of_mirrors(std::uint64_t seed, bool stepped);

}  // namespace moonbeam::test
