#pragma once

#include "core/capture/capture.hpp"

// What the viewer asks of a whole capture: the history of a shape, where two runs part, and an excerpt.
namespace moonbeam {

/// One frame of a shape, and of how it lies to another. What was not there is left empty.
struct ShapeSample {
    std::optional<Vec2> middle;
    std::optional<double> angle;
    std::optional<Vec2> velocity;  ///< In units a frame. A jump has none.
    std::size_t contacts = 0;      ///< That the game lists for the shape.
    std::optional<double> depth;   ///< Ours, with the skins; negative for a gap.
    std::optional<double> game_depth;
};

/// The frames with the indices from `first` up to but not including `end`.
std::vector<ShapeSample> shape_history(const Capture& capture, std::size_t first, std::size_t end,
                                       ShapeNumber shape, std::optional<ShapeNumber> other);

/// The average of a shape's points, which turns with it.
Vec2 middle_of(const Collider& shape);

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

struct ExcerptChoice {
    std::size_t first = 0;  ///< Indices of frames.
    std::size_t last = 0;
    std::vector<ShapeNumber> shapes;
    std::optional<Segment> ray;  ///< The one ray to keep.
};

/// A small capture that stands alone: a few shapes over a few frames, with the game's answers about them.
Capture excerpt(const Capture& capture, const ExcerptChoice& choice);

}  // namespace moonbeam
