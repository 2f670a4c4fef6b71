#pragma once

#include "core/level/level.hpp"

namespace moonbeam::test {

/// A crowded little level with two or three pieces, made of all that the prover covers. Things lie on a grid,
/// so they often touch and beams often run along them. With `stepped`, the pieces have few enough poses to
/// try all.
Level small_puzzle(std::uint64_t seed, bool stepped);

}  // namespace moonbeam::test
