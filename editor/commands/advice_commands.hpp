#pragma once

#include "editor/workspace/editor.hpp"

namespace moonbeam::editor {

/// Adds the wall that the solver suggests against a shortcut, as one edit.
void block_shortcut(Editor& editor, std::size_t shortcut);
void store_found_solution(Editor& editor);
/// Asks for a size, and opens a generated puzzle once it is ready.
void surprise_me(Editor& editor);

}  // namespace moonbeam::editor
