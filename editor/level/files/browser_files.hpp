#pragma once

#include "editor/level/tab.hpp"
#include "editor/shell/shell.hpp"

// How files stay in a browser's editor, and leave it.
namespace moonbeam::editor {

// These two say that the file has been written. In a browser they also download it.
/// A level goes with its pictures. One of the open pack waits to go with the pack, if the browser can keep
/// it.
void deliver_level(LevelEditor& editor, const Tab& tab);
void deliver_file(Shell& shell, std::string_view verb, const std::filesystem::path& file);

/// The open pack as it is saved, with its levels and their pictures. It asks first if some are missing.
void download_pack(LevelEditor& editor);
/// Lists the files of which the browser has the only copy, and offers to download them.
void offer_undownloaded(Shell& shell);

// Which of a browser's levels and packs the user also has on a disk. Pictures always came from one.

/// These have just been downloaded, or have just come from the disk.
void note_copies_on_disk(Shell& shell, const Browser::Files& files);

/// Brings the browser's `undownloaded` up to date.
void look_for_undownloaded(Shell& shell);

}  // namespace moonbeam::editor
