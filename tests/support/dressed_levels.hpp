#pragma once

#include <array>

#include "core/level/level.hpp"

// Levels and pictures for the tests of prefabs, layers and art.
namespace moonbeam::test {

using Pixel = std::array<std::uint8_t, 3>;

inline constexpr Pixel red_pixel{255, 0, 0};
inline constexpr Pixel green_pixel{0, 255, 0};
inline constexpr Pixel blue_pixel{0, 0, 255};

/// A picture whose top left quarter is `corner`, and whose rest is `rest`.
std::string png_of(int width, int height, Pixel corner, Pixel rest);
/// The same. `orientation` is Exif's, from 1 to 8.
std::string jpeg_of(int width, int height, Pixel corner, Pixel rest, std::uint8_t orientation = 1);
/// Grey noise, which no format can make small. `quality` is from 1 to 100.
std::string grainy_jpeg(int quality);

/// A level file of 1000 by 1000 with these further keys.
std::string level_file_with(std::string_view keys);
/// Throws if the text is refused.
Level level_in(const std::string& text);

/// In canonical form, with every key that structure and art have brought, and its objects in layer order.
std::string dressed_level_text();

}  // namespace moonbeam::test
