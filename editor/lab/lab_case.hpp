#pragma once

#include "editor/lab/lab.hpp"

// What the Lab shows, as JSON for a link.
namespace moonbeam::editor {

/// Fails, with the reason, while there is no clear case to pass on.
tl::expected<std::string, std::string> lab_case_text(const Lab& lab);
/// A text that is refused changes nothing.
tl::expected<void, FileError> show_lab_case(Lab& lab, std::string text);

}  // namespace moonbeam::editor
