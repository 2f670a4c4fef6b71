#pragma once

#include "editor/captures/capture_viewer.hpp"
#include "editor/shell/panels/frame.hpp"
#include "editor/shell/panels/layout.hpp"

// The parts of a capture's tab.
namespace moonbeam::ui {

using editor::CaptureViewer;
using ViewerFrame = PageFrame<CaptureViewer>;

Layout lay_out_capture(const Layout& window, double scale);
/// `draw_lists` is what `make_capture_lists` gave.
Status draw_capture_page(ViewerFrame frame, const Layout& window,
                         const std::function<void(ViewerFrame&)>& draw_lists);

/// The findings, and the shapes of the frame.
std::function<void(ViewerFrame&)> make_capture_lists();
void draw_capture_timeline(ViewerFrame& frame);
void draw_capture_plots(ViewerFrame& frame);
void draw_capture_details(ViewerFrame& frame);

}  // namespace moonbeam::ui
