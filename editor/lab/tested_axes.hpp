#pragma once

#include "editor/shapes/shape_sketch.hpp"
#include "editor/shapes/shape_words.hpp"

namespace moonbeam::editor {

/// What the separating axis test tried on the parts that decide a collision.
struct TestedAxes {
    std::vector<AxisTest> axes;  ///< Without repeats.
    std::optional<std::size_t> deciding;
};
TestedAxes tested_axes(const Collider& a, const Collider& b, const Collision& collision);
/// Each axis with both shadows, set to one side, clear of `shapes`.
void draw_axes(Sketch& sketch, const TestedAxes& tested, const Bounds& shapes);
std::vector<Reading> axis_readings(const TestedAxes& tested);

}  // namespace moonbeam::editor
