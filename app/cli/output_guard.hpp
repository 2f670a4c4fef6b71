#pragma once

#include <filesystem>
#include <optional>

#include "core/system/file_error.hpp"

// Reasons not to write `output`, because a command that reads `input` would lose what it reads.
namespace moonbeam::cli {

/// The two are one file, under whatever names or links.
std::optional<FileError> overwrites_input(const std::filesystem::path& input,
                                          const std::filesystem::path& output);

/// `output` is a level of the pack `input`, a picture that it or one of its levels names, or a tileset, a
/// template or a picture such as the map `input` draws on.
std::optional<FileError> overwrites_part_of_input(const std::filesystem::path& input,
                                                  const std::filesystem::path& output);

}  // namespace moonbeam::cli
