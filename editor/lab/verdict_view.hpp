#pragma once

#include "editor/lab/lab_scene.hpp"

namespace moonbeam::editor {

// What the scenes with two shapes share.

std::string short_text(Vec2 point);
Reading verdict_of(const Separation& found);
/// The translation vector as an arrow from `from`, and a ghost of the second shape after it.
void draw_translation(Sketch& sketch, Outline second, Vec2 from, const Separation& found);

/// The separating axis test on two outlines, with everything that it recorded.
class AxesView {
public:
    AxesView(Outline first, Outline second);

    /// What is drawn is moved and scaled so that `shown` fills the middle of the scene.
    void draw(Sketch& sketch, std::optional<Bounds> shown = {}) const;
    std::vector<Reading> readings(bool every_digit) const;
    std::string test_case() const;

private:
    std::array<Outline, 2> outlines_;
    std::array<tl::expected<Collider, PolygonFault>, 2> colliders_;
    std::optional<Collision> collision_;
    std::vector<AxisTest> axes_;  ///< Of the deciding parts, without repeats.
};

}  // namespace moonbeam::editor
