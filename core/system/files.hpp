#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "core/system/file_error.hpp"

namespace moonbeam {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;

inline tl::unexpected<FileError> file_failure(const std::filesystem::path& path, std::string cause) {
    return tl::make_unexpected(FileError{std::move(cause), 0, {}, path.string()});
}

/// Stands for standard input wherever a path is read. Like any bare name, it lies in the current folder.
std::filesystem::path standard_input();
bool is_standard_input(const std::filesystem::path& path);

/// Stands for standard output wherever a path is written. `ending` serves writers that pick a format by it.
std::filesystem::path standard_output(std::string_view ending);
bool is_standard_output(const std::filesystem::path& path);

/// For a standard stream, a path to whatever the shell has connected it to. Any other path stays as it is.
std::filesystem::path file_behind(const std::filesystem::path& path);

/// Standard input gives the same bytes each time. Refuses a file above `max_file_bytes` without reading it.
tl::expected<std::string, FileError> read_file(const std::filesystem::path& path);

/// Writes a temporary file, flushes it to the disk and renames it, so that `path` always holds either all of
/// the old bytes or all of the new. Keeps the file's permissions, and writes through a symbolic link.
/// It also removes the temporary files that killed saves have left in the folder.
/// A pipe, a device and a stream that is open already, such as /dev/stdout, are written to and not replaced.
tl::expected<void, FileError> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Adds all of the bytes to the end of a file that exists, or none of them. It does not wait for the disk.
tl::expected<void, FileError> append_to_file(const std::filesystem::path& path, std::string_view bytes);

/// The files in a folder and in those below it, by name. Hidden ones, pipes and devices are left out, and
/// links to folders are not followed, so that a loop of them cannot trap the search. `errors` takes the
/// folders that cannot be read.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               std::vector<FileError>& errors);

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

/// A file of any size, or standard input, read a piece at a time.
class FileStream {
public:
    static tl::expected<FileStream, FileError> open(const std::filesystem::path& path);

    /// Fills `buffer`, or less of it at the file's end. Gives the count.
    tl::expected<std::size_t, FileError> read(std::span<char> buffer);
    /// As it is now. Nothing for a pipe.
    std::optional<std::uint64_t> size() const;
    /// A pipe stays where it is.
    void seek(std::uint64_t offset);

private:
    OpenFile file_;
    std::filesystem::path path_;
};

}  // namespace moonbeam
