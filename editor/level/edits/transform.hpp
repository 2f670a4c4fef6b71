#pragma once

#include "editor/level/edits/indices.hpp"

// Edits of where objects are. Each rounds what it changes to 1e-9. Indices are in rising order. A copy of a
// prefab moves as a copy if they hold all of its parts; otherwise the parts that move are overridden.
namespace moonbeam::editor {

/// `&Vec2::x` or `&Vec2::y`.
using Axis = double Vec2::*;

/// The point that a selection turns about unless the designer moves it. Turning does not shift it.
Vec2 natural_pivot(const Level& level, const Indices& indices);

/// The nearest pivots to the natural one that lead the grid of the selected pieces back onto itself. Nothing
/// for a single object, or if none moves on a grid. Of several grids, the coarsest counts.
std::optional<Vec2> grid_pivot_for_flip(const Level& level, const Indices& indices);
std::optional<Vec2> grid_pivot_for_quarter_turn(const Level& level, const Indices& indices);

void translate(Level& level, const Indices& indices, Vec2 shift);
void turn_about(Level& level, const Indices& indices, Vec2 pivot, double degrees);
/// The same, but a single piece takes its rail, its path and its range along too.
void turn_wholly_about(Level& level, const Indices& indices, Vec2 pivot, double degrees);
void scale_about(Level& level, const Indices& indices, Vec2 pivot, double factor);
/// `anchor` is the share of the new room that comes to lie left of the contents, and above them.
void resize_level(Level& level, Vec2 size, Vec2 anchor, bool scales_contents);
/// Mirrors the coordinate `axis`. Each mirror's front ends up where its reflection would have it.
void flip(Level& level, const Indices& indices, Vec2 pivot, Axis axis);
// These two move each group and each copy as one.

/// `side` is 0 for the low edges, 0.5 for the centres and 1 for the high edges.
void align(Level& level, const Indices& indices, Axis axis, double side);
/// Spaces the centres evenly between the outermost two.
void distribute(Level& level, const Indices& indices, Axis axis);

}  // namespace moonbeam::editor
