#pragma once

#include "editor/editor.hpp"

// How files stay in a browser's editor, and leave it.
namespace moonbeam::editor {

/// A reload is a habit in a browser, so the last level and the last pack come back by themselves.
void reopen_last_files(Editor& editor);

// These two say that the file has been written. In a browser they also download it.
/// A level goes with its pictures. One of the open pack waits to go with the pack, if the browser can keep
/// it.
void deliver_level(Editor& editor, const Tab& tab);
void deliver_file(Editor& editor, std::string_view verb, const std::filesystem::path& file);

/// The open pack as it is saved, with its levels and their pictures. It asks first if some are missing.
void download_pack(Editor& editor);
/// Lists the files of which the browser has the only copy, and offers to download them.
void offer_undownloaded(Editor& editor);

}  // namespace moonbeam::editor
