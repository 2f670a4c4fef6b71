#pragma once

#include "editor/captures/capture_viewer.hpp"
#include "editor/shell/panels/frame.hpp"
#include "editor/shell/panels/layout.hpp"

// The parts of a capture's tab.
namespace moonbeam::ui {

using editor::CaptureViewer;
using ViewerFrame = PageFrame<CaptureViewer>;

/// What the lists of findings and of shapes keep from one frame to the next.
struct CaptureLists {
    std::string query;
    std::optional<std::size_t> finding_seen;
};

Layout lay_out_capture(const Layout& window, double scale);
Status draw_capture_page(ViewerFrame frame, const Layout& window, CaptureLists& lists);

void draw_capture_lists(ViewerFrame& frame, CaptureLists& lists);
void draw_capture_timeline(ViewerFrame& frame);
void draw_capture_plots(ViewerFrame& frame);
void draw_capture_details(ViewerFrame& frame);

}  // namespace moonbeam::ui
