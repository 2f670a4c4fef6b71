#pragma once

#include "core/level/prefabs.hpp"
#include "editor/level/edits/indices.hpp"

// Edits of which objects a level has, in which order, and what they are called. The stored solution follows.
namespace moonbeam::editor {

void remove_objects(Level& level, const Indices& indices);

/// A level of just these objects, their moves and their prefabs.
Level extract(const Level& level, const Indices& indices);
/// Adds everything in `pieces`, shifted, with new ids where the old ones are taken. A switch that comes with
/// its gate gets a new channel in the same way, and so do groups, copies and prefabs with their names.
void insert(Level& level, Level pieces, Vec2 shift);

/// Why `id` cannot name the object at `index`, if it cannot.
std::optional<std::string> rename_fault(const Level& level, std::size_t index, const std::string& id);
void rename(Level& level, std::size_t index, const std::string& id);

void rename_in_solution(Level& level, const std::map<std::string, std::string>& new_ids);
/// As `move_copy`, and the solution follows a new id.
void change_copy(Level& level, CopyRun run, const Stamp& stamp, const Copy& to);

/// Moves objects to the end of the list, where they are drawn on top, or to its start.
void restack(Level& level, const Indices& indices, bool to_top);

/// Changes what an object is, keeping its shape if the new kind can have it.
void change_kind(Object& object, const Kind& kind);

/// A level's lasting identity: 16 random hexadecimal digits.
std::string make_level_id();

/// The most objects that one array adds.
inline constexpr std::size_t max_array_objects = 5000;

// An array is many copies of a selection, at the end of the list. `count` includes the original.
void add_row(Level& level, const Indices& indices, std::size_t count, Vec2 step);
/// A `sweep` of less than a whole turn has a copy at each of its ends.
void add_ring(Level& level, const Indices& indices, std::size_t count, Vec2 centre, double sweep,
              bool turns_each);

}  // namespace moonbeam::editor
