#pragma once

#include "editor/workspace/editor.hpp"

// How files come into a browser's editor and leave it.
namespace moonbeam::editor {

/// Opens what the user means by files that came together: of a pack's folder, the pack.
void open_brought_files(Editor& editor, const Browser::Files& files);
/// A reload is a habit in a browser, so the last level and the last pack come back by themselves.
void reopen_last_files(Editor& editor);
void pick_folder_to_open(Editor& editor);
/// Hands a request to open a file to the browser's own dialog. True if there was one.
bool pass_on_file_request(Editor& editor);

// These two say that the file has been written. In a browser they also download it.
/// A level goes with its pictures. One of the open pack stays in the browser, and goes with the pack.
void deliver_level(Editor& editor, const Tab& tab);
void deliver_file(Editor& editor, std::string_view verb, const std::filesystem::path& file);

/// The open pack as it is saved, with its levels and their pictures.
void download_pack(Editor& editor);

}  // namespace moonbeam::editor
