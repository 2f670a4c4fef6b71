#pragma once

#include "editor/editor.hpp"

// What the level in view and the open pack have in common: prefabs and a theme.
namespace moonbeam::editor {

/// Whether the level in view is one of the open pack's.
bool is_in_pack(const Editor& editor);
bool is_in_pack(const Editor& editor, const std::filesystem::path& file);
/// Calls `go_on` at once if all of the pack's levels are saved. `verb` is "Export" or "Download".
void ask_about_unsaved_levels(Editor& editor, std::string_view verb, const std::function<void()>& go_on);
/// The default, for a level that is not in the pack.
ThemeChoice pack_theme(const Editor& editor);
/// The level's theme becomes the pack's too.
void share_theme(Editor& editor);

/// What the pack has that goes with one of the level's prefabs. A namesake is not known to be a version of
/// it.
enum class PackPrefab : std::uint8_t { none, same, other_version, namesake };

PackPrefab pack_prefab_beside(const Editor& editor, const std::string& name);
/// Puts the level's version into the pack. It shows first what that would do to each of the pack's other
/// levels.
void share_prefab(Editor& editor, const std::string& name);
/// The reverse, for the level in view.
void take_pack_prefab(Editor& editor, const std::string& name);

}  // namespace moonbeam::editor
