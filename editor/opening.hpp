#pragma once

#include "editor/editor.hpp"

namespace moonbeam::editor {

/// Opens a level, a pack, plays or a capture, or imports a map or a scene, whichever the file holds.
void open_file(Editor& editor, const std::filesystem::path& path);
/// The same for each, but the plays are opened together.
void open_files(Editor& editor, std::span<const std::filesystem::path> paths);

void browse_for_new_pack(Editor& editor);
void browse_for_pack_level(Editor& editor);
/// Saves the level first if it has no file yet.
void add_tab_to_pack(Editor& editor);
/// Reports a failure to the designer.
void change_pack(Editor& editor, const std::function<OpenPack::Result(OpenPack&)>& change);

}  // namespace moonbeam::editor
