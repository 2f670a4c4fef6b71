#pragma once

#include <tl/expected.hpp>

#include "core/collision/polygon.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam {

inline constexpr std::size_t max_shape_text_bytes = 200'000;

/// A polygon, or with a radius, a circle about its one point.
struct PastedShape {
    Polygon points;
    std::optional<double> radius;
};

/// Reads WKT, JSON, or a plain list of coordinates as it may stand in source code or a log. It cannot
/// ask, so it takes the likeliest unit of an "angle" and frame of a "position". `read_paste` asks, and reads
/// more.
tl::expected<PastedShape, FileError> parse_shape(const std::string& text);

}  // namespace moonbeam
