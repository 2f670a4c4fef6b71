#pragma once

#include "editor/workspace/editor.hpp"

namespace moonbeam::editor {

/// For a page, a map, a report or a capture. It never takes the place of a file that such things are made
/// from, and asks before it replaces any other.
void ask_before_exporting_to(Editor& editor, const std::filesystem::path& path,
                             const std::function<void()>& write);

}  // namespace moonbeam::editor
