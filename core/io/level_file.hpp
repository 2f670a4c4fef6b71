#pragma once

#include <filesystem>
#include <tl/expected.hpp>

#include "core/level/level.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam {

struct LoadedLevel {
    Level level;
    std::vector<FileError> warnings;
};

/// `source` names the text in messages.
tl::expected<LoadedLevel, FileError> parse_level(std::string bytes, std::string_view source);
tl::expected<LoadedLevel, FileError> load_level(const std::filesystem::path& path);

/// The canonical form: fixed key order, one object a line, no defaults, numbers that read back exactly.
std::string level_text(const Level& level);

/// Saves atomically, and refuses a level that could not be opened again. Returns the bytes written.
tl::expected<std::string, FileError> save_level(const Level& level, const std::filesystem::path& path);

}  // namespace moonbeam
