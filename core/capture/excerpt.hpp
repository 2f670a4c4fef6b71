#pragma once

#include "core/capture/capture.hpp"

namespace moonbeam {

struct ExcerptChoice {
    std::size_t first = 0;  ///< Indices of frames.
    std::size_t last = 0;
    std::vector<ShapeNumber> shapes;
    std::optional<Segment> ray;  ///< The one ray to keep.
};

/// A small capture that stands alone: a few shapes over a few frames, with the game's answers about them.
Capture excerpt(const Capture& capture, const ExcerptChoice& choice);

}  // namespace moonbeam
