#pragma once

#include <filesystem>
#include <optional>
#include <tl/expected.hpp>

#include "app/cli/commands.hpp"
#include "core/io/compression/zip_file.hpp"
#include "core/system/file_error.hpp"

// What is done about the files on the command line before a command runs.
namespace moonbeam::cli {

// Reasons not to write `output`, because a command that reads `input` would lose what it reads.

/// The two are one file, under whatever names or links.
std::optional<FileError> overwrites_input(const std::filesystem::path& input,
                                          const std::filesystem::path& output);

/// `output` is a level of the pack `input`, a picture that it or one of its levels names, or a tileset, a
/// template or a picture such as the map `input` draws on.
std::optional<FileError> overwrites_part_of_input(const std::filesystem::path& input,
                                                  const std::filesystem::path& output);

/// Unpacks the zip files that a command reads, into a temporary folder that lasts as long as this does.
class ZipInputs {
public:
    ZipInputs() = default;
    ZipInputs(const ZipInputs&) = delete;
    ZipInputs& operator=(const ZipInputs&) = delete;
    ~ZipInputs();

    /// Among `paths`, a zip file becomes a folder. As `level`, it becomes the one pack, or else the one level
    /// or capture, that it holds.
    tl::expected<void, FileError> unpack(Options& options);

private:
    tl::expected<UnpackedZip, FileError> unpack_one(const std::filesystem::path& archive);

    std::vector<std::filesystem::path> folders_;
};

}  // namespace moonbeam::cli
