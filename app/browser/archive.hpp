#pragma once

#include <span>

#include "core/system/files.hpp"

// Zip files, which are how a folder leaves a browser and comes back.
namespace moonbeam::web {

/// The files keep their places within `folder`.
tl::expected<void, FileError> write_zip(const std::filesystem::path& archive,
                                        const std::filesystem::path& folder,
                                        std::span<const std::filesystem::path> files);

/// Refuses an archive that names a place outside `folder`, or that unpacks to more than `max_file_bytes`.
tl::expected<void, FileError> unpack_zip(const std::filesystem::path& archive,
                                         const std::filesystem::path& folder);

}  // namespace moonbeam::web
