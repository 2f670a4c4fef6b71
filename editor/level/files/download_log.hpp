#pragma once

#include "editor/editor.hpp"

// Which of a browser's levels and packs the user also has on a disk. Pictures always came from one.
namespace moonbeam::editor {

/// These have just been downloaded, or have just come from the disk.
void note_copies_on_disk(Editor& editor, const Browser::Files& files);

/// Brings the browser's `undownloaded` up to date.
void look_for_undownloaded(Editor& editor);

}  // namespace moonbeam::editor
