#pragma once

#include "editor/editor.hpp"

// How files come in together: in a zip file, or through a browser's dialog or a drop on its page.
namespace moonbeam::editor {

/// Unpacks it into a folder beside it, and opens the pack or the levels that it holds.
void open_zip_file(Editor& editor, const std::filesystem::path& archive);

/// Moves what the page has put into `doorstep` among the browser's files, and opens it.
void take_dropped_files(Editor& editor, const std::filesystem::path& doorstep);

void pick_folder_to_open(Editor& editor);
/// Hands a request to open a file to the browser's own dialog. True if there was one.
bool pass_on_file_request(Editor& editor);
/// The same for a request that shows the stored files. What is picked goes into `folder`.
void pick_into_folder(Editor& editor, const std::filesystem::path& folder);

}  // namespace moonbeam::editor
