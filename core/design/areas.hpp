#pragma once

#include <polyclipping/clipper.hpp>

#include "core/geometry/outline.hpp"

// Between a level's polygons and Clipper's areas, whose corners are whole thousandths of a unit.
namespace moonbeam {

using ClipperLib::Path;
using ClipperLib::Paths;

inline constexpr double steps_per_unit = 1000;

Path path_of(std::span<const Vec2> points);
std::vector<Vec2> points_of(const Path& path);
Paths combined(const Paths& subject, const Paths& other, ClipperLib::ClipType how);

/// What a closed outline encloses. Its slits are shut, so that its caves are holes again.
Paths inside_of(Outline outline);
/// A polygon for each connected piece, with a slit to each of its holes.
std::vector<std::vector<Vec2>> polygons_of(Paths area);

}  // namespace moonbeam
