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

/// Removes a temporary file, unless a running save holds it.
void remove_unless_held(const std::filesystem::path& file);

/// Of the file that a save writes before it renames it.
std::filesystem::path temporary_name(std::int64_t process, unsigned number);
/// Removes the temporary files that a kill or a power cut left in `folder`.
void remove_abandoned_temporaries(const std::filesystem::path& folder);

tl::unexpected<FileError> failure(const std::filesystem::path& path, std::string_view verb, int code = errno);
bool write_all(int descriptor, std::string_view bytes);

}  // namespace moonbeam::native
