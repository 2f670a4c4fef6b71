#pragma once

#include "core/capture/capture.hpp"

namespace moonbeam {

struct CaptureDifference {
    std::int64_t frame = 0;
    std::optional<ShapeNumber> shape;  ///< Of the first capture.
    std::string what;                  ///< A sentence.
};

struct CaptureComparison {
    std::size_t shared_frames = 0;
    /// Where any number first differs, and where one first does by more than the first capture's tolerance.
    std::optional<CaptureDifference> first_bit;
    std::optional<CaptureDifference> first_visible;
};

/// Frames are matched by number and shapes by id. A static shape that only one has is no difference, so that
/// a run can be compared with one in a repaired level.
CaptureComparison compare(const Capture& first, const Capture& second);

}  // namespace moonbeam
