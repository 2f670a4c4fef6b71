#pragma once

#include <tl/expected.hpp>

#include "core/draw/picture.hpp"

// Between a picture's file and its pixels.
namespace moonbeam {

inline constexpr int max_picture_side = 4096;

/// A photograph is turned the way that its camera noted, here and nowhere else. Fails with the cause.
tl::expected<Picture, std::string> decode_picture(std::string_view bytes);

/// A PNG or JPEG file that shows these pixels in any viewer, and holds nothing else. It is about as large as
/// the file that they came from.
std::string pixels_alone(const Picture& picture);

/// With half the width and half the height.
Picture halved(const Picture& picture);

/// Its pixels, with the clear ones near an edge in that edge's colour. A painter that mixes neighbours
/// regardless of their opacity would otherwise draw a dark rim.
std::vector<std::uint8_t> with_colors_spread(const Picture& picture);

}  // namespace moonbeam
