#pragma once

#include "editor/document/edits/indices.hpp"

// Edits of where objects are. Each rounds what it changes to 1e-9.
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
/// Mirrors the coordinate `axis`. Each mirror's front ends up where its reflection would have it.
void flip(Level& level, const Indices& indices, Vec2 pivot, Axis axis);
/// `side` is 0 for the low edges, 0.5 for the centres and 1 for the high edges.
void align(Level& level, const Indices& indices, Axis axis, double side);
/// Spaces the centres evenly between the outermost two.
void distribute(Level& level, const Indices& indices, Axis axis);

}  // namespace moonbeam::editor
