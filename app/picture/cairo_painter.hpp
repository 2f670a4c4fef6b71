#pragma once

#include <string>
#include <tl/expected.hpp>

#include "core/draw/display_list.hpp"

namespace moonbeam {

enum class PictureFormat : std::uint8_t { png, svg };

/// The bytes of a picture file, or why Cairo could not make one.
tl::expected<std::string, std::string> paint_picture(const DisplayList& list, Vec2 size,
                                                     PictureFormat format);

/// No bytes if Cairo could not make the picture.
inline std::string paint_png(const DisplayList& list, Vec2 size) {
    return paint_picture(list, size, PictureFormat::png).value_or("");
}

}  // namespace moonbeam
