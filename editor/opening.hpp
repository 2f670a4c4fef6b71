#pragma once

#include "core/publish/link.hpp"
#include "editor/level/tab.hpp"

namespace moonbeam::editor {

/// Opens a level, a pack, plays or a capture, or imports a map or a scene, whichever the file holds.
void open_file(LevelEditor& editor, const std::filesystem::path& path);
/// The same for each, but the plays are opened together.
void open_files(LevelEditor& editor, std::span<const std::filesystem::path> paths);

void browse_and_open(LevelEditor& editor);
/// A reload is a habit in a browser, so the last level and the last pack come back by themselves.
void reopen_last_files(LevelEditor& editor);

// How files come in together: in a zip file, or through a browser's dialog or a drop on its page.

/// Unpacks it into a folder beside it, and opens the pack or the levels that it holds.
void open_zip_file(LevelEditor& editor, const std::filesystem::path& archive);

/// Moves what the page has put into `doorstep` among the browser's files, and opens it.
void take_dropped_files(LevelEditor& editor, const std::filesystem::path& doorstep);

void pick_folder_to_open(LevelEditor& editor);
/// Hands a request to open a file to the browser's own dialog. True if there was one.
bool pass_on_file_request(LevelEditor& editor);

// Links to the editor's own page, which hold a level or a case of the Lab.

/// Puts the link into the address and on the clipboard.
void copy_link(LevelEditor& editor, Linked::Purpose purpose);
/// `fragment` is the address from its "#" on, and may be empty.
void open_link(LevelEditor& editor, std::string_view fragment);

}  // namespace moonbeam::editor
