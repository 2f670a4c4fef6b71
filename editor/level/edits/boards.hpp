#pragma once

#include "core/level/level.hpp"

// A board's cells are centred on the multiples of their width, which is where a player's grid has its places.
namespace moonbeam::editor {

inline constexpr double usual_cell = 60;

inline Vec2 cell_centre(Vec2 point, double cell) {
    return tidy(Vec2{std::round(point.x / cell), std::round(point.y / cell)} * cell);
}

/// Sizes a new object to one cell. What reflects lies across the cell's diagonal, and turns by quarters.
void fit_to_cell(Object& object, double cell);

/// For rights that have just been changed: a piece that has become movable moves from cell to cell, and one
/// that has become turnable turns by quarters.
void keep_on_cells(const PlayerRights& before, PlayerRights& rights, double cell);

}  // namespace moonbeam::editor
