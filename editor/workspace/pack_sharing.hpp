#pragma once

#include "editor/workspace/editor.hpp"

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

/// Whether the pack and the level in view both have this prefab, in different versions.
bool differs_from_pack(const Editor& editor, const std::string& name);
/// Puts the level's version into the pack, and offers to bring the pack's other levels up to date.
void share_prefab(Editor& editor, const std::string& name);
/// The reverse, for the level in view.
void take_pack_prefab(Editor& editor, const std::string& name);

}  // namespace moonbeam::editor
