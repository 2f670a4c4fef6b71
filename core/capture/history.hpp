#pragma once

#include "core/capture/capture.hpp"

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

}  // namespace moonbeam
