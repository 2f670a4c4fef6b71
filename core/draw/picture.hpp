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
    std::string file;                ///< The file that it came from, with nothing but the coded pixels.
    std::size_t number = 0;          ///< Its place in the web page.
    int halvings = 0;                ///< How often it was halved to save memory. Then it has no `file`.

    std::size_t pixel_count() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    Vec2 size() const { return {static_cast<double>(width), static_cast<double>(height)}; }
};

/// What was found at a picture's path.
struct PictureFile {
    std::shared_ptr<const Picture> picture;  ///< Null if there is a fault.
    std::string fault;
    std::filesystem::file_time_type time;
    std::uintmax_t bytes = 0;
    bool is_crowded_out = false;  ///< The fault is that the level's other pictures leave no room.

    bool operator==(const PictureFile&) const = default;
};

/// By the path that objects have.
using Pictures = std::map<std::string, PictureFile, std::less<>>;

}  // namespace moonbeam
