#pragma once

#include <string>
#include <tl/expected.hpp>

#include "core/draw/display_list.hpp"

namespace moonbeam {

enum class PictureFormat : std::uint8_t { png, svg };

/// The bytes of a picture file, or why Cairo could not make one.
tl::expected<std::string, std::string> paint_picture(const DisplayList& list, Vec2 size,
                                                     PictureFormat format);

}  // namespace moonbeam
