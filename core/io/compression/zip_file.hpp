#pragma once

#include <filesystem>
#include <span>
#include <tl/expected.hpp>
#include <vector>

#include "core/system/file_error.hpp"

// Zip files, in which a pack travels with its levels and pictures.
namespace moonbeam {

// A zip file also unpacks to no more than `max_file_bytes`.
inline constexpr std::size_t max_zip_entries = 10'000;
inline constexpr std::size_t max_zip_name_bytes = 1000;

struct ZipEntry {
    std::filesystem::path name;  ///< Relative, and without "..".
    std::string bytes;

    bool operator==(const ZipEntry&) const = default;
};

/// The files, without litter. Refuses the whole if one of them is damaged, has another's name, or names a
/// place outside.
tl::expected<std::vector<ZipEntry>, FileError> parse_zip(std::string_view bytes, std::string_view source);

tl::expected<std::string, FileError> zip_bytes(std::span<const ZipEntry> entries);

struct UnpackedZip {
    std::filesystem::path folder;
    std::vector<std::filesystem::path> files;
};

/// Unpacks into a new folder in `parent` that is named after the archive, with a number if that name is
/// taken. A folder that has all of these files already is left as it is, and serves instead.
tl::expected<UnpackedZip, FileError> unpack_zip(const std::filesystem::path& archive,
                                                const std::filesystem::path& parent);

}  // namespace moonbeam
