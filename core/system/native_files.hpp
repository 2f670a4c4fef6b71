#pragma once

#include <cerrno>

#include "core/system/files.hpp"

// What files.cpp asks of each system, and what it lends to them. Only core/system includes this.
namespace moonbeam::native {

// On failure these two give no file, and set errno.
OpenFile open_to_read(const std::filesystem::path& path);
OpenFile open_to_append(const std::filesystem::path& path);

/// The descriptor, if the path leads to a stream that is open already, as /dev/stdout does.
std::optional<int> stream_behind(const std::filesystem::path& path);

/// `write_file`, for a path that is no open stream.
tl::expected<void, FileError> replace_file(const std::filesystem::path& path, std::string_view bytes);

tl::unexpected<FileError> failure(const std::filesystem::path& path, std::string_view verb, int code = errno);
bool write_all(int descriptor, std::string_view bytes);

}  // namespace moonbeam::native
