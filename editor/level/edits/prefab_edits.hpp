#pragma once

#include "core/level/prefabs.hpp"
#include "editor/level/edits/indices.hpp"

// Edits of prefabs and their copies. One that fails gives the reason, and leaves the level alone.
namespace moonbeam::editor {

using Done = tl::expected<void, std::string>;

/// The parts of the copy with this id, if the level has it.
std::optional<CopyRun> find_copy(const Level& level, const std::string& id);
/// The one copy that all of `indices` are parts of.
std::optional<CopyRun> only_copy(const Level& level, const Indices& indices);
/// The ids that no new copy may have.
IdMaker copy_ids_of(const Level& level);

/// The named prefabs and those that they hold copies of.
std::vector<Prefab> with_inner_prefabs(std::span<const Prefab> prefabs, const std::set<std::string>& names);
/// A level of one copy at the origin, to insert into another.
Level level_of_one_copy(std::span<const Prefab> prefabs, const std::string& name);

std::string free_prefab_name(const Level& level, const std::string& model);
/// The objects become the first copy, where the last of them was. Gives its id.
tl::expected<std::string, std::string> make_prefab(Level& level, const Indices& indices,
                                                   const std::string& name, Vec2 origin);
/// The objects of `indices` that are no parts of `run` join its prefab.
Done add_to_prefab(Level& level, CopyRun run, const Indices& indices);
/// Makes the prefab as this copy is.
Done apply_overrides(Level& level, CopyRun run);
/// Puts into the prefab just what has been done to one copy since `before`.
Done apply_edit(Level& level, const Level& before, const std::string& copy);
/// Makes every copy that `indices` touch as its prefab is.
void reset_overrides(Level& level, const Indices& indices);
/// Makes plain objects of every copy that `indices` touch. Those of each copy become a group.
void detach_copies(Level& level, const Indices& indices);

/// One way in which a copy differs from its prefab.
struct Override {
    std::string part;   ///< Its id in the prefab.
    std::string field;  ///< As a file has it, such as "length" or "player.step". Empty for a removed part.

    bool operator==(const Override&) const = default;
};

/// In the order of the prefab's parts.
std::vector<Override> overrides_in(const Level& level, CopyRun run);
/// Makes that field, or that part, as the prefab has it. The copy's other overrides stay.
void reset_override(Level& level, CopyRun run, const Override& which);

Done rename_copy(Level& level, CopyRun run, const std::string& id);
Done rename_prefab(Level& level, const std::string& from, const std::string& to);
/// Its copies are detached.
void remove_prefab(Level& level, const std::string& name);
/// Takes on these versions of the level's prefabs, and adds those of which it has no version. It keeps its
/// own names, and a prefab that only shares a name with one of these stays as it is.
Done adopt_prefabs(Level& level, std::span<const Prefab> prefabs);

}  // namespace moonbeam::editor
