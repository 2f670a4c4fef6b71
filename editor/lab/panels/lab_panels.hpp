#pragma once

#include "editor/lab/lab.hpp"
#include "editor/shell/panels/frame.hpp"
#include "editor/shell/panels/layout.hpp"

namespace moonbeam::ui {

using LabFrame = PageFrame<editor::Lab>;

/// For every topic but the developer's own shapes.
Layout lay_out_lab(const Layout& window, double scale);
Status draw_lab(LabFrame frame, const Layout& window);

// The parts of the topic "Your own shapes".
void draw_own_pastes(LabFrame& frame);
void draw_own_results(LabFrame& frame);
void draw_own_toolbar(LabFrame& frame);
/// Gives the place under the pointer, for the status bar.
std::string draw_own_canvas(LabFrame& frame, const Bounds& area);

}  // namespace moonbeam::ui
