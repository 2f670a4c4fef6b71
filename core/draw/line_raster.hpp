#pragma once

#include "core/draw/display_list.hpp"
#include "core/geometry/segment.hpp"

namespace moonbeam {

/// An opaque picture in someone else's memory, one 0x00RRGGBB word a pixel.
struct PixelRows {
    std::span<std::uint32_t> words;
    int width = 0;
    int height = 0;
    int words_per_row = 0;
};

/// Blends in a line with smooth sides. For the many long thin lines of a crowded trace this is far quicker
/// than stroking each as a path. Its ends are cut level or upright, whichever is nearer to square.
void blend_line(const PixelRows& picture, Segment line, double width, Rgba color);

}  // namespace moonbeam
