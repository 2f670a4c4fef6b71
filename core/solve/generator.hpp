#pragma once

#include "core/level/level.hpp"
#include "core/solve/effort.hpp"

namespace moonbeam {

/// What the player may do with the mirrors of a generated puzzle. `slide` is along a rail, and `shift`
/// anywhere; both at a fixed angle.
enum class MirrorRights : std::uint8_t { turn, steps, tray, slide, shift };

inline constexpr std::size_t most_planted_mirrors = 6;

/// A puzzle round a random route of 1 to `most_planted_mirrors` mirrors, which is its stored solution. It may
/// have shortcuts.
Level plant_puzzle(std::uint64_t seed, std::size_t mirrors, MirrorRights rights, std::size_t walls = 14);

/// The plainest landscape that `generate` makes: only so many turning mirrors. Nothing if it is cancelled.
std::optional<Level> surprise_puzzle(std::size_t mirrors, const Effort& effort);

}  // namespace moonbeam
