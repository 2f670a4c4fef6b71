#pragma once

#include "core/geometry/bounds.hpp"
#include "editor/shell/settings.hpp"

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

/// Points of surround left when the level is fitted to the canvas.
inline constexpr double fit_margin = 18;

/// A playtest has the whole width, without the side and bottom panels.
Layout lay_out(Vec2 window, double scale, const editor::Settings& settings, bool playing,
               bool has_timeline = false);

/// The Lab uses `left`, `canvas` and `right`, at widths of its own.
Layout lay_out_lab(Layout layout, double scale);
/// Its own-shapes scene has a `toolbar` too.
Layout lay_out_own_shapes(Layout layout, double scale);
/// A capture has no `solver`.
Layout lay_out_capture(Layout layout, double scale);

}  // namespace moonbeam::ui
