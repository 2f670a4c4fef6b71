#pragma once

#include "core/level/level.hpp"

// Levels of few objects that are heavy in some other way. Each has a light and a house.
namespace moonbeam::test {

/// Discs of glass one inside the other, and a band of 100 beams through them.
Level nested_glass(std::size_t discs);
/// A stored solution that turns one mirror at every tick, and wins with its last move.
Level timed_solution(std::size_t moves);
/// A round crate that falls onto a floor, beside another like it.
Level many_sided_crate(std::size_t points);
/// Two round walls that overlap.
Level convex_walls(std::size_t points);
/// A closed wall whose long spikes crowd together towards its middle.
Level star_wall(std::size_t points);
/// A wavy open wall that turns about its middle. The house stays dark.
Level spinning_chain(std::size_t points);
/// Ten lights of that many beams each, in a closed room of mirrors.
Level fans_in_mirror_room(std::size_t beams);

}  // namespace moonbeam::test
