#pragma once

#include "core/level/level.hpp"

namespace moonbeam::test {

/// A small level with gates, whose switches latch, linger or do neither. Its pieces have only a few poses, and
/// its switches, gates and house are put where some of their light goes. It has no stored solution.
Level key_level(std::uint64_t seed);

}  // namespace moonbeam::test
