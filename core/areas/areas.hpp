#pragma once

#include "core/geometry/outline.hpp"

// Uniting and cutting areas. Corners come to lie on whole thousandths of a unit, and no two edges of a result
// cross. Only what lies above or below the second area is worked on, and the work can be stopped.
namespace moonbeam {

/// Rings in level units. One that runs clockwise adds to it, and one that runs against that is a hole.
using Area = std::vector<std::vector<Vec2>>;

inline constexpr double steps_per_unit = 1000;

enum class Overlay : std::uint8_t { unite, subtract, intersect };

struct Combination {
    Area area;
    bool differs = false;  ///< From the first of the two areas.
};

/// The rings of `tool` may overlap. Those of `base` are as `inside_of` or an earlier combination gave them.
Combination combined(const Area& base, const Area& tool, Overlay how);

/// Whether two areas overlap or touch. The first may be much the larger.
bool areas_meet(const Area& base, const Area& tool);

/// What a closed outline encloses. Its slits are shut, so that its caves are holes.
Area inside_of(Outline outline);
/// A polygon with its holes for each connected piece of a combination, the largest first.
std::vector<Outline> polygons_of(Area area);

}  // namespace moonbeam
