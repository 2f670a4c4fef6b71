#pragma once

#include "core/level/object.hpp"

// Edits of one object's shape. Points are in level units.
namespace moonbeam::editor {

/// Makes the object a segment from `a` to `b`.
void span_segment(Object& object, Vec2 a, Vec2 b);
/// Makes the object an upright box with these opposite corners.
void span_box(Object& object, Vec2 a, Vec2 b);
/// Makes the object a chain or polygon through `points`, with its position in their middle.
void span_path(Object& object, std::span<const Vec2> points, bool closed);

/// Drags a box's side or corner; each coordinate of `grip` is -1, 0 or 1. The opposite one stays.
void resize_box(Object& object, Vec2 grip, Vec2 to);
/// Whether that would bring a side onto the opposite one.
bool flattens_box(const Object& object, Vec2 grip, Vec2 to);

/// Turns a segment or a box into the same outline as points.
void convert_to_path(Object& object);
void move_vertex(Object& object, std::size_t vertex, Vec2 to);
void insert_vertex(Object& object, std::size_t before, Vec2 at);
bool can_remove_vertex(const Object& object, std::size_t vertex);
void remove_vertex(Object& object, std::size_t vertex);

/// Swaps the front and the back of a segment or a chain.
void reverse_sides(Object& object);

}  // namespace moonbeam::editor
