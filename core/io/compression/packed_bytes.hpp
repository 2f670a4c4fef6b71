#pragma once

#include <string>
#include <tl/expected.hpp>

// Base64 and compression, as Tiled's layers, pages and links have them.
namespace moonbeam {

/// The error finishes a sentence about whatever holds the bytes.
using Unpacked = tl::expected<std::string, std::string>;

std::string to_base64(std::string_view bytes);
/// Spaces and line ends are ignored.
Unpacked from_base64(std::string text);

std::string to_zlib(std::string_view bytes);
// Both of these unpack no more than `most` bytes, however many the data holds.
Unpacked from_zlib_or_gzip(std::string_view packed, std::size_t most);
Unpacked from_zstd(std::string_view packed, std::size_t most);

}  // namespace moonbeam
