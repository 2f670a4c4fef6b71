#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

// Taking a picture's file apart without decoding it.
namespace moonbeam {

struct BareFile {
    /// A file of the same format with the coded pixels and nothing else: no place, author, comment,
    /// thumbnail, colour profile, further frame or tail.
    std::string bytes;
    /// How the camera was held, from 1 to 8 as the Exif standard numbers it.
    int orientation = 1;
};

// Both fail, with the cause, for a file that would cost far more to decode than its size in pixels says.
tl::expected<BareFile, std::string> bare_png(std::string_view file);
tl::expected<BareFile, std::string> bare_jpeg(std::string_view file);

}  // namespace moonbeam
