#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/vec2.hpp"

// All that is asked of the Clipper library. It works in whole numbers, so each caller chooses how many steps
// make a unit. A call cannot be stopped once it runs, so callers limit the number of corners.
namespace moonbeam {

struct StepPoint {
    std::int64_t x = 0;
    std::int64_t y = 0;
};
using StepRing = std::vector<StepPoint>;
using StepArea = std::vector<StepRing>;

/// Each point goes to the nearest step.
StepRing to_steps(std::span<const Vec2> points, double steps_in_a_unit);
std::vector<Vec2> to_units(const StepRing& ring, double steps_in_a_unit);
/// Turned, if need be, to run the way of a ring that adds to an area.
StepRing clockwise(StepRing ring);

/// Which places are inside rings that overlap or cross themselves.
enum class FillRule : std::uint8_t { non_zero, even_odd };

StepArea intersection_of(const StepArea& one, const StepArea& other, FillRule rule = FillRule::non_zero);
StepArea difference_of(const StepArea& area, const StepArea& cut);
/// The same, with each connected piece apart: its outer ring, and then its holes.
std::vector<StepArea> pieces_of_difference(const StepArea& area, const StepArea& cut);

/// What lies within `radius` of an open line. Chords stray from its curves by up to `sag`, and a corner that
/// makes less difference than `least_detail` is dropped. All three are in steps.
StepArea area_around(const StepRing& line, double radius, double sag, double least_detail);

}  // namespace moonbeam
