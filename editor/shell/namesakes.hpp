#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace moonbeam::editor {

/// As few of the last folders of `file` as tell it from the others of its name among `files`. Empty if there
/// are none.
std::string telling_folders(const std::filesystem::path& file, std::span<const std::filesystem::path> files);

}  // namespace moonbeam::editor
