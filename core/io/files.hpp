#pragma once

#include <filesystem>
#include <string_view>
#include <tl/expected.hpp>

#include "core/io/file_error.hpp"

namespace moonbeam {

/// Refuses a file above `max_file_bytes` without reading it.
tl::expected<std::string, FileError> read_file(const std::filesystem::path& path);

/// Writes a temporary file, flushes it to the disk and renames it, so that `path` always holds either all of
/// the old bytes or all of the new. Keeps the file's permissions, and writes through a symbolic link.
tl::expected<void, FileError> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Owns a file descriptor.
class OpenFile {
public:
    explicit OpenFile(int descriptor = -1) : descriptor_(descriptor) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    OpenFile(OpenFile&& other) noexcept { std::swap(descriptor_, other.descriptor_); }
    OpenFile& operator=(OpenFile&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~OpenFile();

    int descriptor() const { return descriptor_; }
    explicit operator bool() const { return descriptor_ >= 0; }

private:
    int descriptor_ = -1;
};

}  // namespace moonbeam
