#pragma once

#include "core/level/level.hpp"

namespace moonbeam::test {

/// What the player may do with the mirrors of a planted puzzle. `slide` is along a rail, and `shift`
/// anywhere; both at a fixed angle.
enum class MirrorRights : std::uint8_t { turn, steps, tray, slide, shift };

/// A puzzle round a random route of one to ten mirrors, which is its stored solution. It may have shortcuts.
Level plant_puzzle(std::uint64_t seed, std::size_t mirrors, MirrorRights rights, std::size_t walls = 14);
/// The same with turning mirrors, except that one of them comes from the tray and goes anywhere.
Level plant_puzzle_with_a_tray_mirror(std::uint64_t seed, std::size_t mirrors);

}  // namespace moonbeam::test
