#pragma once

#include "editor/shell/panels/frame.hpp"

// The parts of a capture's tab.
namespace moonbeam::ui {

using editor::CaptureViewer;

void draw_capture_toolbar(Frame& frame);
void draw_capture_canvas(Frame& frame, const Bounds& area, double scale);
void draw_capture_timeline(Frame& frame);
void draw_capture_plots(Frame& frame);
void draw_capture_details(Frame& frame);

/// The findings, and the shapes of the frame.
class CaptureLists {
public:
    void draw(Frame& frame);

private:
    void draw_findings(Frame& frame);
    void draw_shapes(Frame& frame);

    std::string query_;
    std::optional<std::size_t> finding_seen_;
};

/// For the capture that is showing now, if it still is then.
inline void later_in_capture(Frame& frame, std::function<void(CaptureViewer&)> change) {
    frame.later([viewer = frame.editor.capture(), change = std::move(change)](Editor& edited) {
        if (edited.capture() == viewer) change(*viewer);
    });
}

}  // namespace moonbeam::ui
