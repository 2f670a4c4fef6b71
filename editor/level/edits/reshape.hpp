#pragma once

#include "core/level/level.hpp"

// Edits of one object's shape, and the check that they leave a polygon a clear inside. Points are in level
// units.
namespace moonbeam::editor {

/// Makes the object a segment from `a` to `b`.
void span_segment(Object& object, Vec2 a, Vec2 b);
/// Makes the object an upright box with these opposite corners.
void span_box(Object& object, Vec2 a, Vec2 b);
/// Makes the object a chain or polygon along `outline`, with its position in the middle.
void span_path(Object& object, Outline outline);

/// Drags a box's side or corner; each coordinate of `grip` is -1, 0 or 1. The opposite one stays.
void resize_box(Object& object, Vec2 grip, Vec2 to);
/// Whether that would bring a side onto the opposite one.
bool flattens_box(const Object& object, Vec2 grip, Vec2 to);

/// Turns a segment or a box into the same outline as points.
void convert_to_path(Object& object);
// Vertices are numbered as the corners of its outline.
void move_vertex(Object& object, std::size_t vertex, Vec2 to);
/// The new one gets the number `vertex`, and follows the one before it in the same ring.
void insert_vertex(Object& object, std::size_t vertex, Vec2 at);
bool can_remove_vertex(const Object& object, std::size_t vertex);
/// A hole that cannot do without it goes as a whole.
void remove_vertex(Object& object, std::size_t vertex);

/// Swaps the front and the back of a segment or a chain.
void reverse_sides(Object& object);

/// Cuts each corner once. The ends of a chain stay, as do corners on the level's edge and those where a cut
/// would break into a hole or into another part of the polygon.
void smooth_shape(Object& object, const Bounds& level);

/// What would be wrong with a polygon that an edit leaves like this, as a clause for the designer.
std::optional<std::string> shape_fault(const Object& object);

/// The fault of the first polygon that had none before an edit. One that was faulty can be mended in steps.
std::optional<std::string> spoiled_shape(const Level& before, const Level& after);

}  // namespace moonbeam::editor
