#pragma once

#include "core/areas/areas.hpp"
#include "editor/level/edits/indices.hpp"

// Edits of solid shapes as areas. Corners are rounded to a thousandth of a unit.
namespace moonbeam::editor {

/// What a round brush covers along `points`.
Area stroke_area(std::span<const Vec2> points, double radius);
/// The cells of a board whose centres are given.
Area cell_area(std::span<const Vec2> centres, double cell);

// Ground is each closed wall that stays where it is, can be picked, and is neither a cloud nor part of a
// copy.

/// Adds the area, within the level, and unites it with the ground of that layer that it touches.
void paint_ground(Level& level, const Area& area, const std::string& layer);
void erase_ground(Level& level, const Area& area);

/// Whether uniting, subtracting and cutting can work on it.
bool is_area(const Object& object);
// Of `indices`, these take only areas. What comes of them is like the one furthest back, and they give its
// ids.
std::vector<std::string> unite_shapes(Level& level, const Indices& indices);
std::vector<std::string> subtract_shapes(Level& level, const Indices& indices);

}  // namespace moonbeam::editor
