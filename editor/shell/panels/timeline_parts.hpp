#pragma once

#include "editor/toolkit/widgets.hpp"

// What a level's timeline and a capture's share.
namespace moonbeam::ui {

/// Gives the speed that is chosen in this frame.
std::optional<double> choose_speed(double present);

/// Lines over a slider that runs from 0 to `end`. One that would lie on the one before is left out.
class SliderMarks {
public:
    SliderMarks(const Bounds& slider, double end) : track_(slider.grown(-px(2))), end_(std::max(1.0, end)) {}

    void tall(double value, Rgba color) { mark(value, track_.min.y, color); }
    void low(double value, Rgba color) { mark(value, track_.max.y - px(6), color); }

private:
    void mark(double value, double top, Rgba color);

    Bounds track_;
    double end_;
    std::pair<Vec2, Rgba> last_;
};

}  // namespace moonbeam::ui
