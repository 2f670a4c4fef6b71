#pragma once

#include "editor/toolkit/widgets.hpp"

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

}  // namespace moonbeam::ui
