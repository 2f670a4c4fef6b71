#pragma once

#include <functional>

#include "core/geometry/bounds.hpp"
#include "editor/toolkit/style.hpp"

namespace moonbeam::ui {

/// Where each part of the window goes, in pixels.
struct Layout {
    Bounds tabs;
    Bounds body;  ///< Between the tabs and the status bar; the next seven share it.
    Bounds left;
    Bounds toolbar;
    Bounds canvas;
    Bounds timeline;
    Bounds bottom;
    Bounds right;
    Bounds solver;  ///< Empty unless it is shown.
    Bounds status;
};

// In points.
inline constexpr double toolbar_height = 40;
inline constexpr double timeline_height = 32;

/// Only `tabs`, `body` and `status`. The page in view lays out the rest.
Layout lay_out_window(Vec2 window, double scale);
/// Adds `left`, `right`, `toolbar` and `canvas`. The sizes are pixels. In a narrow window, the sides leave
/// the canvas its share.
Layout with_sides(Layout layout, double left, double right, double toolbar);

inline constexpr ImGuiWindowFlags unscrolled =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// Draws a panel in its place, unless that is empty.
void region(const char* name, const Bounds& area, Rgba color, const std::function<void()>& draw,
            ImGuiWindowFlags flags = 0);
/// One line of controls that needs `least_width` points. With less, a button at its end scrolls it sideways.
void control_bar(const char* name, Bounds area, Rgba color, float least_width,
                 const std::function<void()>& draw);

}  // namespace moonbeam::ui
