#pragma once

#include "editor/level/pack/open_pack.hpp"
#include "editor/level/tab.hpp"

// The open pack, and what it has in common with the level in view: prefabs and a theme.
namespace moonbeam::editor {

void open_pack(LevelEditor& editor, const std::filesystem::path& path);
void browse_for_new_pack(LevelEditor& editor);
void browse_for_pack_level(LevelEditor& editor);
/// Saves the level first if it has no file yet.
void add_tab_to_pack(LevelEditor& editor);
/// Reports a failure to the designer.
void change_pack(LevelEditor& editor, const std::function<OpenPack::Result(OpenPack&)>& change);

/// Whether the level in view is one of the open pack's.
bool is_in_pack(const LevelEditor& editor);
bool is_in_pack(const LevelEditor& editor, const std::filesystem::path& file);
/// Calls `go_on` at once if all of the pack's levels are saved. `verb` is "Export" or "Download".
void ask_about_unsaved_levels(LevelEditor& editor, std::string_view verb, const std::function<void()>& go_on);
/// The default, for a level that is not in the pack.
ThemeChoice pack_theme(const LevelEditor& editor);
/// The level's theme becomes the pack's too.
void share_theme(LevelEditor& editor);

/// What the pack has that goes with one of the level's prefabs. A namesake is not known to be a version of
/// it.
enum class PackPrefab : std::uint8_t { none, same, other_version, namesake };

PackPrefab pack_prefab_beside(const LevelEditor& editor, const std::string& name);
/// Puts the level's version into the pack. It shows first what that would do to each of the pack's other
/// levels.
void share_prefab(LevelEditor& editor, const std::string& name);
/// The reverse, for the level in view.
void take_pack_prefab(LevelEditor& editor, const std::string& name);

}  // namespace moonbeam::editor
