#pragma once

#include "editor/level/edits/indices.hpp"

// What selects and moves as one. A unit is a group, a group within it, a copy of a prefab, or one object.
namespace moonbeam::editor {

/// The name of the unit that holds `object`, `depth` steps in from the outermost. Nothing once only the
/// object itself is left.
std::optional<std::string> unit_of(const Object& object, std::size_t depth);
/// How many groups it is in.
std::size_t group_depth(const Object& object);

/// The whole of that unit of the object at `index`, with what is hidden or locked in it.
Indices unit_members(const Level& level, std::size_t index, std::size_t depth);
/// `indices` and the rest of their outermost units.
Indices whole_units(const Level& level, Indices indices);
/// What a click on an object that is not selected takes: its outermost unit that the selection is not in.
Indices unit_to_pick(const Level& level, const Indices& selected, std::size_t clicked);
/// What a click on a selected object takes: its unit alone, or if that is all there is, the next one in.
Indices unit_to_enter(const Level& level, const Indices& selected, std::size_t clicked);
/// The outermost units that `indices` fall into, looking within a unit that holds them all.
std::vector<Indices> units_in(const Level& level, const Indices& indices);

/// `indices` with every part of each copy that they touch.
Indices whole_copies(const Level& level, const Indices& indices);

/// The group that all of them are in, as `Object::group` has it. Empty if there is none.
std::string common_group(const Level& level, const Indices& indices);
void group_objects(Level& level, const Indices& indices);
/// Dissolves the innermost group that holds them all, or else each one's outermost.
void ungroup_objects(Level& level, const Indices& indices);
/// Gives the group at `path` another last name.
void rename_group(Level& level, const std::string& path, const std::string& name);

/// All that can be picked and is like one of `indices`: a copy of the same prefab, or of the same kind and
/// sort of shape, with the same picture, and as much scenery. Copies come whole.
Indices similar_to(const Level& level, const Indices& indices);

}  // namespace moonbeam::editor
