#pragma once

#include "core/publish/link.hpp"
#include "editor/editor.hpp"

// Links to the editor's own page, which hold a level or a case of the Lab.
namespace moonbeam::editor {

/// Puts the link into the address and on the clipboard.
void copy_link(Editor& editor, Linked::Purpose purpose);
/// `fragment` is the address from its "#" on, and may be empty.
void open_link(Editor& editor, std::string_view fragment);

}  // namespace moonbeam::editor
