#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/geometry/vec2.hpp"

namespace moonbeam {

/// A PNG or JPEG picture. In the web page the browser holds the pixels, and this has only the size and the
/// number.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;  ///< Row after row from the top, not multiplied by alpha.
    std::string file;                ///< The bytes that it was decoded from.
    std::size_t number = 0;          ///< Its place in the web page.

    Vec2 size() const { return {static_cast<double>(width), static_cast<double>(height)}; }
};

/// What was found at a picture's path.
struct PictureFile {
    std::shared_ptr<const Picture> picture;  ///< Null if there is a fault.
    std::string fault;
    std::filesystem::file_time_type time;
    std::uintmax_t bytes = 0;

    bool operator==(const PictureFile&) const = default;
};

/// By the path that objects have.
using Pictures = std::map<std::string, PictureFile, std::less<>>;

}  // namespace moonbeam
