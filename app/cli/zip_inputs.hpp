#pragma once

#include <tl/expected.hpp>

#include "app/cli/commands.hpp"
#include "core/io/exchange/zip_file.hpp"

namespace moonbeam::cli {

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
