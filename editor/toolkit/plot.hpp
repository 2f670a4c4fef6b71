#pragma once

#include "editor/toolkit/widgets.hpp"

// The widgets that a level's timeline and a capture's share: plots, the speed, and marks on the slider.
namespace moonbeam::ui {

struct PlotCurve {
    std::function<std::optional<double>(std::size_t)> value;  ///< Nothing leaves a gap.
    Rgba color;
};

struct Plot {
    std::string title;
    std::size_t count = 0;
    std::vector<PlotCurve> curves;
    /// So that a steady value looks steady and not like its own rounding.
    bool from_zero = true;
    std::size_t least_count = 2;        ///< That the width is divided by.
    double least_range = 0;             ///< So that rounding is not blown up to the plot's height.
    std::optional<std::size_t> marked;  ///< Gets a line, and the plot's range is written out.
};

/// Gives the sample that the mouse is held on.
std::optional<std::size_t> draw_plot(const Plot& plot, ImVec2 size);

/// Gives the speed that is chosen in this frame.
std::optional<double> choose_speed(double present, std::span<const double> speeds);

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
