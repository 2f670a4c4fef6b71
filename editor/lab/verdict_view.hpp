#pragma once

#include "editor/lab/lab_scene.hpp"

namespace moonbeam::editor {

// What the scenes with two shapes share.

/// The translation vector as an arrow from `from`, and a ghost of the second shape after it.
void draw_translation(Sketch& sketch, Outline second, Vec2 from, const Separation& found);

/// What the separating axis test tried on the parts that decide a collision.
struct TestedAxes {
    std::vector<AxisTest> axes;  ///< Without repeats.
    std::optional<std::size_t> deciding;
};
TestedAxes tested_axes(const Collider& a, const Collider& b, const Collision& collision);
/// Each axis with both shadows, set to one side, clear of `shapes`.
void draw_axes(Sketch& sketch, const TestedAxes& tested, const Bounds& shapes);
std::vector<Reading> axis_readings(const TestedAxes& tested);

/// The separating axis test on two outlines, with everything that it recorded.
class AxesView {
public:
    AxesView(Outline first, Outline second);

    void draw(Sketch& sketch) const;
    std::vector<Reading> readings() const;
    std::string test_case() const;

private:
    std::array<Outline, 2> outlines_;
    std::array<tl::expected<Collider, PolygonFault>, 2> colliders_;
    std::optional<Collision> collision_;
    TestedAxes tested_;
};

}  // namespace moonbeam::editor
